#include <polywalk/bake.h>
