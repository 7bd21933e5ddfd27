/* Joins a server, steers along the centre line for one race, and prints what happens.
 * Usage: example-client [HOST:PORT] */

#include <hookline.h>
#include <math.h>
#include <stdio.h>

/* A game would read a gamepad here. */
static HooklineInput steer(const HooklineTrack* track, const HooklineCar* car) {
  const HooklineQuat q = car->orientation;
  const float forward_x = 2 * (q.x * q.z + q.w * q.y);
  const float forward_z = 1 - 2 * (q.x * q.x + q.y * q.y);
  const int points_ahead = 2 + (int)(hypotf(car->velocity.x, car->velocity.z) / 8);
  int32_t point = car->route_point;
  for (int i = 0; i < points_ahead; ++i) point = track->route[point].next;

  const float x = track->route[point].position.x - car->position.x;
  const float z = track->route[point].position.z - car->position.z;
  const float to_the_right = atan2f(z * forward_x - x * forward_z, x * forward_x + z * forward_z);
  return (HooklineInput){
      .steer = 2.5F * to_the_right, .throttle = 0.9F, .buttons = HOOKLINE_BY_PROGRAM};
}

static void frame(HooklineClient* client) {
  const HooklineRace* race = hookline_race(client);
  if (race == NULL || race->seats[0] < 0) return;
  const HooklineInput input = steer(&race->track, &hookline_scene(client)->cars[race->seats[0]]);
  hookline_drive(client, &input, 1);

  /* And here it would draw hookline_scene(), and play sounds. */
  for (const HooklineEvent* event; (event = hookline_next_event(client)) != NULL;) {
    if (event->car == race->seats[0]) printf("tick %u: %s\n", (unsigned)event->tick, event->name);
  }
}

/* Returns whether the local player was among them. */
static int print_results(const HooklineOutcome* outcome) {
  int took_part = 0;
  for (int i = 0; outcome != NULL && i < outcome->result_count; ++i) {
    const HooklineResult* result = &outcome->results[i];
    printf("%d. %s %s %.3f s\n", result->place, result->name,
           result->is_finished ? "finished in" : "was out after", result->time_s);
    took_part |= result->is_local;
  }
  return took_part;
}

int main(int argc, char** argv) {
  const HooklineOptions options = {
      .server = argc > 1 ? argv[1] : "localhost", .names = {"Example"}, .flags = HOOKLINE_UNPACED};
  HooklineClient* client = hookline_connect(&options);
  hookline_join(client, NULL);
  hookline_set_ready(client, 1);

  const char* problem = NULL;
  while (problem == NULL) {
    hookline_wait(client, 1.0 / 60);
    const int32_t status = hookline_update(client);
    frame(client);
    if (print_results(hookline_next_outcome(client))) break;
    const HooklineRefusal* refusal = hookline_next_refusal(client);
    if (refusal != NULL) problem = refusal->text;
    if (status == HOOKLINE_CLOSED) problem = hookline_error(client);
  }
  if (problem != NULL) fprintf(stderr, "error: %s\n", problem);
  const int exit_code = problem != NULL;
  hookline_close(client);
  return exit_code;
}
