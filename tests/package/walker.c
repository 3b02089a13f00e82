/* A game that only walks a baked mesh: it reads one from standard input and prints a path across it. */
#include <polywalk/requests.h>
#include <polywalk/spatial.h>

#include <stdio.h>

static pwk_status print_random_path(pwk_query *query, pwk_queue *queue)
{
    uint64_t seed = 1;
    pwk_location start, goal;
    if (pwk_find_random_point(query, &seed, NULL, &start) != PWK_OK ||
        pwk_find_random_point(query, &seed, NULL, &goal) != PWK_OK) {
        return PWK_OFF_MESH;
    }
    const pwk_request request = pwk_request_default(start.point, goal.point);
    pwk_request_id id;
    pwk_request_info info;
    if (pwk_queue_submit(queue, &request, &id, NULL) != PWK_OK ||
        pwk_queue_update(queue, UINT32_MAX, NULL) != PWK_OK || pwk_queue_get(queue, id, &info) != PWK_OK) {
        return PWK_ERROR_INTERNAL;
    }
    for (uint32_t index = 0; index < info.path.point_count; index++) {
        const pwk_vec3 point = info.path.points[index];
        printf("%g, %g, %g\n", (double)point.x, (double)point.y, (double)point.z);
    }
    return info.status;
}

int main(void)
{
    static char bytes[1 << 22];
    const size_t size = fread(bytes, 1, sizeof bytes, stdin);
    pwk_mesh *mesh = NULL;
    pwk_query *query = NULL;
    pwk_queue *queue = NULL;
    pwk_status status = pwk_mesh_load(bytes, size, NULL, &mesh, NULL);
    if (status == PWK_OK) {
        status = pwk_query_create(mesh, NULL, &query, NULL);
    }
    if (status == PWK_OK) {
        const pwk_planner planner = pwk_query_planner(query);
        status = pwk_queue_create(&planner, NULL, &queue, NULL);
    }
    if (status == PWK_OK) {
        status = print_random_path(query, queue);
    }
    printf("%s\n", pwk_status_name(status));
    pwk_queue_destroy(queue);
    pwk_query_destroy(query);
    pwk_mesh_destroy(mesh);
    return status < PWK_OK;
}
