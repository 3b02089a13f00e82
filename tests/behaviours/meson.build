unit_tests += [['behaviours', files('behaviours.c'), [scenes, polywalk_crowd_static]]]
