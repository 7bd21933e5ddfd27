/* Hookline's thin client, for C and for anything that can call C. docs/clients.md is its manual.
 *
 * - A client starts no thread. Use each from one thread at a time; clients share nothing.
 * - Text is UTF-8, and ends in a zero. In an argument, NULL is the same as "". The library never
 *   gives NULL for text, and never keeps a pointer of yours.
 * - What a function returns belongs to the library, and stays as it is until you call that function
 *   again for that client, or close the client.
 * - A call that fails returns -1 or NULL, and hookline_error() says why.
 * - Metres, seconds and radians. Right-handed with +Y up; a car's +Z is forward and its +X left.
 * - In an index, -1 means none. Fields that begin with is_ or has_ are 0 or 1.
 */

#ifndef HOOKLINE_H
#define HOOKLINE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /* The number in the library's soname. It rises whenever a struct or a function changes, but not
   * for new ones. */
  HOOKLINE_ABI_VERSION = 0,
  HOOKLINE_MAX_PLAYERS = 4,
  HOOKLINE_MAX_WHEELS = 16,
  HOOKLINE_MAX_EFFECTS = 4
};

/* Of the library that is loaded. A binding should compare it with the one it was written for. */
int32_t hookline_abi_version(void);

/* ---- The connection ---- */

typedef struct HooklineClient HooklineClient;

enum HooklineFlag {
  /* One's own cars are drawn as the server last reported them, like the others. */
  HOOKLINE_NO_PREDICTION = 1,
  /* Rivals are drawn exactly and a little in the past, and not carried on to the present. */
  HOOKLINE_EXACT_RIVALS = 2,
  /* On a strict server, race as fast as inputs are given, and not in real time. */
  HOOKLINE_UNPACED = 4
};

typedef struct HooklineOptions {
  const char* server;                      /* HOST or HOST:PORT */
  const char* names[HOOKLINE_MAX_PLAYERS]; /* of the local players; the unused ones come last */
  const char* keys_folder; /* for their keys and servers' pins; by default the user's own */
  uint32_t flags;
} HooklineOptions;

enum HooklineStatus {
  HOOKLINE_CONNECTING = 0,
  HOOKLINE_ONLINE = 1,
  HOOKLINE_RECONNECTING = 2,
  HOOKLINE_CLOSED = 3
};

typedef struct HooklineConnection {
  int32_t status;
  int32_t reason; /* why it is reconnecting or closed: a Reason of lobby.fbs, or -1 */
  double round_trip_s;
  uint64_t bytes_sent;
  uint64_t bytes_received;
  int32_t reconnections;
} HooklineConnection;

/* Begins to connect; it waits only to look the host's name up. If it cannot begin, the client is
 * closed from the start. It returns NULL only without memory, which every function takes safely. */
HooklineClient* hookline_connect(const HooklineOptions* options);
/* Disconnects, and frees the client. Seats in a running race are kept for the players' return. */
void hookline_close(HooklineClient* client);
/* Why the last call that failed did so, or why the client is reconnecting or closed. */
const char* hookline_error(const HooklineClient* client);

/* Call it once a frame, in menus too. It takes what has arrived, and returns the status. */
int32_t hookline_update(HooklineClient* client);
/* For a program without frames: sleeps until something arrives, for at most `seconds` or 1. */
int32_t hookline_wait(HooklineClient* client, double seconds);
/* Never NULL. */
const HooklineConnection* hookline_connection(HooklineClient* client);

/* ---- The lobby ---- */

typedef struct HooklineOffer {
  const char* name;
  const char* description;
} HooklineOffer;

typedef struct HooklineMode {
  const char* name;
  const char* description;
  const char* const* vehicles;
  int32_t vehicle_count;
  int32_t has_abilities;
} HooklineMode;

typedef struct HooklineStage {
  const char* name;
  const char* title;
  const char* description;
  const char* const* modes;
  int32_t mode_count;
  int32_t unlock_order;
} HooklineStage;

typedef struct HooklineOffers {
  const HooklineMode* modes;
  const HooklineOffer* vehicles;
  const HooklineOffer* abilities;
  const HooklineStage* stages;
  const HooklineOffer* cups;
  int32_t mode_count;
  int32_t vehicle_count;
  int32_t ability_count;
  int32_t stage_count;
  int32_t cup_count;
} HooklineOffers;

typedef struct HooklineRoomSummary {
  const char* name;
  const char* mode;
  int32_t players;
  int32_t max_players;
  int32_t has_password;
  int32_t is_racing;
} HooklineRoomSummary;

typedef struct HooklineRooms {
  const HooklineRoomSummary* rooms;
  int32_t room_count;
} HooklineRooms;

enum HooklineOpening { HOOKLINE_JOIN = 0, HOOKLINE_CREATE = 1, HOOKLINE_JOIN_OR_CREATE = 2 };

/* All zeros joins the server's own room. */
typedef struct HooklineJoin {
  const char* room;
  const char* password;
  int32_t opening;
  int32_t is_spectator;
  /* The rules of a new room. Whatever is empty or 0 is as in the server's own. */
  const char* mode;
  const char* stage;
  const char* cup;
  const char* difficulty;
  int32_t laps;
  int32_t min_players;
  int32_t fill_to; /* bots fill the grid up to this many cars, so 1 asks for none */
} HooklineJoin;

typedef struct HooklineMember {
  const char* name;
  const char* key; /* the public one, in hex */
  const char* vehicle;
  const char* ability;
  const char* vote;
  int32_t local_player;
  int32_t is_ready;
  int32_t is_spectator;
  int32_t unlocked; /* the stages whose unlock_order is at most this */
} HooklineMember;

typedef struct HooklineStanding {
  const char* name;
  int32_t points;
} HooklineStanding;

typedef struct HooklineRoom {
  const char* name;
  const char* mode;
  const char* stage; /* the next; empty while it goes by vote */
  const char* cup;
  const HooklineMember* members;
  const HooklineStanding* standings; /* in the cup */
  int32_t member_count;
  int32_t standing_count;
  int32_t laps;
  int32_t min_players;
  int32_t fill_to;
  int32_t is_racing;
  int32_t cup_races_done;
  int32_t cup_races;
} HooklineRoom;

typedef struct HooklineChat {
  const char* name; /* empty for the host's own words */
  const char* text;
} HooklineChat;

typedef struct HooklineRefusal {
  const char* text;
  int32_t reason; /* a Reason of lobby.fbs */
} HooklineRefusal;

/* Requests return 0 once they are on their way; one that the server cannot meet comes back as a
 * refusal. Make them when something changes: more than 10 a second end the connection. The first
 * three may come before the client is online, and hold through a reconnection. */
int32_t hookline_join(HooklineClient* client, const HooklineJoin* request);
int32_t hookline_choose(HooklineClient* client, int32_t player, const char* vehicle,
                        const char* ability);
/* For all local players. It is withdrawn when their race starts. */
int32_t hookline_set_ready(HooklineClient* client, int32_t is_ready);
/* In place of hookline_join: a race with players of like skill, and bots after a short wait. The
 * mode may be NULL. With `with_room`, a room's owner brings everyone in it along. */
int32_t hookline_quick_play(HooklineClient* client, const char* mode, int32_t with_room);
int32_t hookline_vote(HooklineClient* client, int32_t player, const char* stage);
int32_t hookline_say(HooklineClient* client, int32_t player, const char* text);
int32_t hookline_request_rooms(HooklineClient* client);
/* It gives up any seats for good. */
int32_t hookline_leave(HooklineClient* client);

/* What can be chosen; empty until the client is online. */
const HooklineOffers* hookline_offers(HooklineClient* client);
/* The answer to the last hookline_request_rooms(); empty until then. */
const HooklineRooms* hookline_rooms(HooklineClient* client);
/* NULL outside a room. */
const HooklineRoom* hookline_room(HooklineClient* client);
/* Each once, oldest first, and NULL when none is left. The newest 256 wait to be taken. */
const HooklineChat* hookline_next_chat(HooklineClient* client);
const HooklineRefusal* hookline_next_refusal(HooklineClient* client);

/* ---- Running a room ---- */

/* The protocol's page says who may give which. */
enum HooklineOrder {
  HOOKLINE_ORDER_START = 1,
  HOOKLINE_ORDER_HOLD = 2,
  HOOKLINE_ORDER_UNHOLD = 3,
  HOOKLINE_ORDER_KICK = 4,
  HOOKLINE_ORDER_MUTE = 5,
  HOOKLINE_ORDER_UNMUTE = 6,
  HOOKLINE_ORDER_HAND_OVER = 7,
  HOOKLINE_ORDER_VOTE_KICK = 8,
  HOOKLINE_ORDER_PAUSE = 9,
  HOOKLINE_ORDER_RESUME = 10,
  HOOKLINE_ORDER_RESTART = 11
};

typedef struct HooklineMemberDetail {
  uint32_t colour; /* 0xRRGGBB, or 0 for none */
  int32_t is_owner;
  int32_t is_muted;
  int32_t kick_votes;
  int32_t kick_votes_needed;
} HooklineMemberDetail;

typedef struct HooklineRoomDetail {
  const HooklineMemberDetail* members; /* for each of the room's */
  const char* difficulty;
  const char* paused_by;  /* a name, or empty */
  const char* qualifying; /* the mode of the next race, if that is a qualifying session */
  double starts_in_s;     /* without those who are not ready; -1 if no race is due */
  int32_t is_public;      /* it has a vote to kick */
  int32_t is_held;
  int32_t opens_stages;
} HooklineRoomDetail;

typedef struct HooklineVehicleDetail {
  const char* model;
  float top_speed;
  float acceleration;
  float traction;
  float mass;
} HooklineVehicleDetail;

typedef struct HooklineStageMap {
  const uint8_t* points; /* x and y from 0 to 254, with 255, 255 between lines */
  int32_t point_count;
} HooklineStageMap;

typedef struct HooklineOfferDetail {
  const char* server_name;
  const char* const* phrases;            /* for quick chat */
  const HooklineVehicleDetail* vehicles; /* these two for each of the offers' */
  const HooklineStageMap* maps;
  int32_t phrase_count;
} HooklineOfferDetail;

typedef struct HooklineBoardRow {
  const char* name;
  double value; /* a rating, or a lap in seconds */
  int32_t rank; /* 0 if it is not known */
  int32_t is_local;
  int32_t is_provisional;
} HooklineBoardRow;

typedef struct HooklineBoards {
  const char* mode;
  const char* stage;
  const HooklineBoardRow* ratings;
  const HooklineBoardRow* laps;
  int32_t rating_count;
  int32_t lap_count;
} HooklineBoards;

typedef struct HooklineGhostLap {
  const float* path; /* at even times: x, y, z, a quaternion, and metres into the lap */
  double seconds;
  int32_t step_count;
} HooklineGhostLap;

typedef struct HooklineGhost {
  const char* stage;
  const char* name;
  const char* vehicle;
  const HooklineGhostLap* laps; /* its first and, if it has one, its fastest flying lap */
  int32_t lap_count;
} HooklineGhost;

typedef struct HooklineServer {
  const char* name;
  const char* address;
  int32_t players;
} HooklineServer;

typedef struct HooklineServers {
  const HooklineServer* servers;
  int32_t server_count;
} HooklineServers;

/* `key` is that of the member whom it concerns, or NULL. */
int32_t hookline_order(HooklineClient* client, int32_t order, const char* key);
/* Of the request, only the rules count, and they replace all of the room's. */
int32_t hookline_set_rules(HooklineClient* client, const HooklineJoin* rules, int32_t opens_stages);
/* It is sent with the player's next hookline_choose(). */
int32_t hookline_set_colour(HooklineClient* client, int32_t player, uint32_t colour);
int32_t hookline_request_boards(HooklineClient* client, const char* mode, const char* stage);
/* For the race in which the player set their best lap there. */
int32_t hookline_request_ghost(HooklineClient* client, int32_t player, const char* mode,
                               const char* stage);

/* NULL outside a room. */
const HooklineRoomDetail* hookline_room_detail(HooklineClient* client);
/* NULL for a client that never began. */
const HooklineOfferDetail* hookline_offer_detail(HooklineClient* client);
/* Each answer once, and NULL when none is left. */
const HooklineBoards* hookline_next_boards(HooklineClient* client);
const HooklineGhost* hookline_next_ghost(HooklineClient* client);
/* Those that have answered lately; call it every frame while the list shows. Any client will do,
 * also one that has no server. `broadcast` is an address, or NULL for the whole local network. */
const HooklineServers* hookline_local_servers(HooklineClient* client, const char* broadcast);

/* ---- Advice in a race ---- */

typedef struct HooklineHint {
  const char* lesson;
  const char* text; /* with controls in braces, such as {grapple}, for the game to name */
  int32_t is_urgent;
} HooklineHint;

/* What a local player should do now, or NULL. A lesson stops once the player has shown it a few
 * times. Call this and the next once a frame. */
const HooklineHint* hookline_hint(HooklineClient* client, int32_t player);
/* For each seat, the seconds by which it is behind the leader on the road; NULL outside a race. */
const double* hookline_gaps(HooklineClient* client);

/* ---- What stays the same through a race ---- */

typedef struct HooklineVec3 {
  float x;
  float y;
  float z;
} HooklineVec3;

typedef struct HooklineQuat {
  float x;
  float y;
  float z;
  float w;
} HooklineQuat;

typedef struct HooklineSurface {
  const char* name;
  float grip;
  float speed;
} HooklineSurface;

/* A cross-section of the road, about 4 m from the next. */
typedef struct HooklineRoutePoint {
  HooklineVec3 position;
  HooklineVec3 left; /* unit, along the banked surface */
  float road_right;  /* the road's edges, as offsets along `left` */
  float road_left;
  float distance; /* from the first point */
  int32_t next;   /* itself at the end of an open route */
  uint32_t flags; /* up to the next: 1 gap, 2 ramp, 4 no left wall, 8 no right wall, 16 crumbles */
} HooklineRoutePoint;

typedef struct HooklineRail {
  const HooklineVec3* points;
  int32_t point_count;
} HooklineRail;

typedef struct HooklineDriftZone {
  int32_t entry; /* indices into the checkpoints */
  int32_t exit;
} HooklineDriftZone;

typedef struct HooklineTrack {
  const char* name;
  const char* theme;
  const HooklineVec3* vertices;
  const uint32_t* indices;          /* three vertices for each triangle, solid from both sides */
  const int32_t* triangle_surfaces; /* for each triangle */
  const int32_t* triangle_tiles;    /* for each triangle, the crumbling tile that it is part of */
  const HooklineSurface* surfaces;
  const HooklineRoutePoint* route; /* the main road's points, and then the shortcuts' */
  const int32_t* checkpoints;      /* indices into the route; the first is the start line */
  const HooklineVec3* anchors;
  const HooklineRail* rails;
  const HooklineVec3* item_boxes;
  const HooklineVec3* destructibles;
  const HooklineDriftZone* drift_zones;
  int32_t vertex_count;
  int32_t triangle_count;
  int32_t surface_count;
  int32_t tile_count;
  int32_t route_count;
  int32_t main_route_count;
  int32_t checkpoint_count;
  int32_t anchor_count;
  int32_t rail_count;
  int32_t item_box_count;
  int32_t destructible_count;
  int32_t drift_zone_count;
  int32_t is_closed;
  float gravity;
} HooklineTrack;

enum HooklineMechanic {
  HOOKLINE_MECHANIC_GRAPPLE = 1,
  HOOKLINE_MECHANIC_RAILS = 2,
  HOOKLINE_MECHANIC_JUMPING = 4,
  HOOKLINE_MECHANIC_SPRINTING = 8,
  HOOKLINE_MECHANIC_COMBAT = 16,
  HOOKLINE_MECHANIC_ITEMS = 32,
  HOOKLINE_MECHANIC_ABILITIES = 64,
  HOOKLINE_MECHANIC_HUNTERS = 128,
  HOOKLINE_MECHANIC_DESTRUCTIBLES = 256,
  HOOKLINE_MECHANIC_CRUMBLING = 512,
  HOOKLINE_MECHANIC_DRIFT_ZONES = 1024
};

typedef struct HooklineEntrant {
  const char* name; /* empty for a hunter */
  const char* vehicle;
  const char* model;          /* kart, buggy, drifter, courier or rocket */
  const HooklineVec3* hull;   /* the points of its convex shape, if it is not a box */
  const HooklineVec3* wheels; /* where each is mounted */
  int32_t hull_count;
  int32_t wheel_count;
  HooklineVec3 half_size;
  float wheel_reach; /* a wheel touches down (1 - its travel) times this below its mount */
  int32_t ability;   /* a power */
  uint32_t mechanics;
  int32_t is_bot;
} HooklineEntrant;

typedef struct HooklineRace {
  uint64_t id;
  const char* mode;
  const HooklineEntrant* entrants; /* one for each car: the seats, and then the hunters */
  const HooklineOffer* powers;     /* the items and the drift abilities */
  HooklineTrack track;
  int32_t car_count;
  int32_t seat_count;
  int32_t power_count;
  int32_t seats[HOOKLINE_MAX_PLAYERS]; /* the car of each local player; -1 for one who watches */
  int32_t laps;
  int32_t is_strict;
  float grapple_range;
} HooklineRace;

/* NULL until a race is loaded; it stays after the end, until the next one. Asking again costs
 * nothing, so ask every frame, and build your meshes when the id changes. */
const HooklineRace* hookline_race(HooklineClient* client);

/* ---- Driving and drawing ---- */

enum HooklineButton {
  HOOKLINE_DRIFT = 1,
  HOOKLINE_ITEM = 2,
  HOOKLINE_ABILITY = 4,
  HOOKLINE_GRAPPLE = 8,
  HOOKLINE_JUMP = 16,
  HOOKLINE_SPRINT = 32,
  HOOKLINE_ATTACK = 64,
  HOOKLINE_RESPAWN = 128,
  HOOKLINE_BY_PROGRAM = 16384, /* no person chose this input, so its laps are ranked apart */
  HOOKLINE_AUTOPILOT = 32768   /* a bot on this machine drives instead */
};

typedef struct HooklineInput {
  float steer;      /* -1 left to 1 right */
  float throttle;   /* -1 brake and reverse to 1 ahead */
  float camera_yaw; /* to the left of +Z; only rockets use it */
  uint32_t buttons; /* those that are down */
} HooklineInput;

/* Call it after each update, with one input for each local player. It gives them to the ticks that
 * are due and returns how many those were. A press that falls between two ticks is not lost. */
int32_t hookline_drive(HooklineClient* client, const HooklineInput* inputs, int32_t count);

typedef struct HooklineCar {
  HooklineVec3 position;
  HooklineQuat orientation;
  HooklineVec3 velocity;
  float steering_angle;                    /* to the right */
  float drift;                             /* 0 gripping to 1 drifting */
  float wheel_travel[HOOKLINE_MAX_WHEELS]; /* 0 hanging to 1 compressed */
  uint32_t grounded_wheels;                /* a bit for each */
  uint32_t buttons;

  int32_t place; /* from 1; 0 for a hunter */
  int32_t laps_done;
  int32_t route_point; /* that it last passed */
  int32_t respawns;
  int32_t is_ghost;
  int32_t is_finished;
  double finish_time_s; /* these three are 0 until there is one */
  double best_lap_s;
  double lap_started_s;

  int32_t item;                          /* a power */
  int32_t effects[HOOKLINE_MAX_EFFECTS]; /* the powers that act on it */
  int32_t is_shielded;
  int32_t selected_anchor; /* draw it green, and the others in range red */
  int32_t attached_anchor;
  float hook_flight; /* 0 at the car to 1 at the anchor */
  int32_t rail;
  float food; /* these three are the mode's variables of these names, or 0 */
  float score;
  float streak; /* the multiplier is 1 plus its whole part */

  /* Only for the local players' cars. */
  float charge; /* of the drift ability, from 0 to 1 */
  float attack_cooldown_s;
  int32_t is_wrong_way;
} HooklineCar;

typedef struct HooklineProjectile {
  HooklineVec3 position;
  HooklineVec3 velocity;
  uint32_t id;
  int32_t power;
} HooklineProjectile;

enum HooklineTile { HOOKLINE_TILE_SOLID = 0, HOOKLINE_TILE_SHAKING = 1, HOOKLINE_TILE_GONE = 2 };

typedef struct HooklineScene {
  const HooklineCar* cars;
  const HooklineProjectile* projectiles;
  const uint8_t* item_boxes;    /* for each of the track's, whether it is there */
  const uint8_t* destructibles; /* likewise */
  const uint8_t* tiles;         /* a HooklineTile for each */
  int32_t car_count;
  int32_t projectile_count;
  double time_s;       /* from "go", so negative during the countdown */
  double resumes_in_s; /* after a server's restart, until the race goes on; otherwise 0 */
  uint32_t tick;       /* of the newest snapshot */
  int32_t is_over;
} HooklineScene;

/* What to draw now: the local players' cars predicted, and the others interpolated. NULL whenever
 * hookline_race() is. */
const HooklineScene* hookline_scene(HooklineClient* client);

/* docs/game.md gives each one's subject. */
enum HooklineEventKind {
  HOOKLINE_EVENT_GO = 0,
  HOOKLINE_EVENT_LAP = 1,
  HOOKLINE_EVENT_FINISH = 2,
  HOOKLINE_EVENT_RESPAWN = 3,
  HOOKLINE_EVENT_WRONG_WAY = 4,
  HOOKLINE_EVENT_LANDING = 5,
  HOOKLINE_EVENT_CRASH = 6,
  HOOKLINE_EVENT_RAM = 7,
  HOOKLINE_EVENT_JUMP = 8,
  HOOKLINE_EVENT_BOOST = 9,
  HOOKLINE_EVENT_GRIND_START = 10,
  HOOKLINE_EVENT_GRINDING = 11,
  HOOKLINE_EVENT_HOOK_FIRED = 12,
  HOOKLINE_EVENT_ROPE_TENSION = 13,
  HOOKLINE_EVENT_HOOK_RELEASED = 14,
  HOOKLINE_EVENT_ITEM_TAKEN = 15,
  HOOKLINE_EVENT_POWER_USED = 16,
  HOOKLINE_EVENT_POWER_HIT = 17,
  HOOKLINE_EVENT_SHIELDED = 18,
  HOOKLINE_EVENT_ATTACK = 19,
  HOOKLINE_EVENT_KNOCKBACK = 20,
  HOOKLINE_EVENT_SMASH = 21,
  HOOKLINE_EVENT_CRUMBLE = 22,
  HOOKLINE_EVENT_POINTS = 23,
  HOOKLINE_EVENT_STREAK_LOST = 24,
  HOOKLINE_EVENT_FOOD = 25,
  HOOKLINE_EVENT_CAUSE = 26,
  HOOKLINE_EVENT_OUT = 27,
  HOOKLINE_EVENT_MESSAGE = 28
};

typedef struct HooklineEvent {
  const char* name; /* of its kind */
  int32_t kind;
  uint32_t tick;
  int32_t car;
  int32_t subject; /* as the server sent it: check it before you use it as an index */
  float strength;  /* from 0 to 1 */
} HooklineEvent;

/* Each of the race's once, oldest first, and NULL when none is left. */
const HooklineEvent* hookline_next_event(HooklineClient* client);

/* ---- Modes ----
 * A client that shows these can play any mode, also one that is written after it. */

typedef struct HooklineTeam {
  const char* name;
  uint32_t colour; /* 0xRRGGBB */
} HooklineTeam;

enum HooklineScope { HOOKLINE_OF_RACE = 0, HOOKLINE_OF_TEAM = 1, HOOKLINE_OF_CAR = 2 };

typedef struct HooklineCounter {
  const char* name;
  const char* label;
  const char* style; /* docs/scripts.md lists them; show one that you do not know as a number */
  int32_t scope;
  float max;
} HooklineCounter;

typedef struct HooklineEntityKind {
  const char* name;
  const char* shape; /* box, ball, barrel, flag or gem */
  HooklineVec3 size;
  uint32_t colour;
  int32_t is_solid;
} HooklineEntityKind;

/* A box that stands on `base`. */
typedef struct HooklineRegion {
  HooklineVec3 base;
  HooklineQuat orientation;
  HooklineVec3 size;
} HooklineRegion;

typedef struct HooklineZone {
  const char* name;
  HooklineRegion region;
  int32_t is_shown; /* the mode has a use for it */
} HooklineZone;

typedef struct HooklinePad {
  const char* effect; /* a power's name, or empty */
  HooklineRegion region;
  float launch; /* m/s upward */
} HooklinePad;

typedef struct HooklineRules {
  const HooklineTeam* teams;
  const HooklineCounter* counters;
  const HooklineEntityKind* entity_kinds;
  const HooklineZone* zones;
  const HooklinePad* pads;
  int32_t team_count;
  int32_t counter_count;
  int32_t entity_kind_count;
  int32_t zone_count;
  int32_t pad_count;
  int32_t is_arena;     /* then the route is one point, and there are no checkpoints */
  int32_t has_finish;   /* otherwise the number of laps means nothing */
  int32_t is_predicted; /* not on a server of a version that this library cannot simulate */
} HooklineRules;

/* It goes with hookline_race(), and changes only when that does. */
const HooklineRules* hookline_rules(HooklineClient* client);

typedef struct HooklineCarStatus {
  int32_t team;
  int32_t is_out; /* do not draw it */
} HooklineCarStatus;

/* What one counter shows, for one team or car. */
typedef struct HooklineReading {
  double value;
  int32_t counter;
  int32_t owner; /* 0 for the race */
} HooklineReading;

typedef struct HooklineEntity {
  HooklineVec3 position; /* of its middle */
  HooklineQuat orientation;
  HooklineVec3 velocity;
  uint32_t id;
  int32_t kind;
  int32_t team; /* whose colour it then has */
  int32_t carrier;
} HooklineEntity;

typedef struct HooklineMover {
  HooklineVec3 position; /* of its middle */
  HooklineQuat orientation;
  HooklineVec3 size;
} HooklineMover;

typedef struct HooklineMessage {
  const char* text;
  int32_t car; /* that it is for; -1 for all */
  uint32_t tick;
} HooklineMessage;

typedef struct HooklineWorld {
  const HooklineCarStatus* cars; /* for each of the scene's */
  const int32_t* team_places;    /* for each team, from 1 */
  const HooklineReading* readings;
  const HooklineEntity* entities;
  const HooklineMover* movers;
  const HooklineMessage* messages; /* those to show now */
  int32_t reading_count;
  int32_t entity_count;
  int32_t mover_count;
  int32_t message_count;
} HooklineWorld;

/* It goes with hookline_scene(). */
const HooklineWorld* hookline_world(HooklineClient* client);

/* ---- Results ---- */

typedef struct HooklineResult {
  const char* name;
  const char* vehicle;
  double time_s; /* for a car that did not finish, how long it raced */
  double best_lap_s;
  double score;
  int32_t has_score;
  int32_t stars; /* -1 in a mode without them */
  int32_t place;
  int32_t seat;
  int32_t is_local;
  int32_t is_finished;
  int32_t laps;
  int32_t respawns;
  int32_t is_rated;
  float rating_before;
  float rating_after;
} HooklineResult;

typedef struct HooklineOutcome {
  uint64_t race_id;
  uint64_t hash;                 /* of the final state, as in the recording */
  const HooklineResult* results; /* from first place to last */
  int32_t result_count;
  uint32_t ticks;
  uint32_t inputs_on_time;
  uint32_t inputs_missed;
} HooklineOutcome;

/* Once for each race that has ended, even if the client has closed since; otherwise NULL. */
const HooklineOutcome* hookline_next_outcome(HooklineClient* client);

typedef struct HooklineTeamResult {
  const char* name;
  double score;
  int32_t place; /* the same for a tie */
} HooklineTeamResult;

typedef struct HooklineResultDetail {
  const char* team;
  int32_t rank; /* its place, but the same throughout a team or a tie */
  int32_t is_out;
  int32_t has_left;
} HooklineResultDetail;

typedef struct HooklineVerdict {
  const char* failure; /* of the mode's script, which ended the race unrated; or empty */
  const HooklineTeamResult* teams;
  const HooklineResultDetail* details; /* for each of the outcome's results */
  int32_t team_count;
} HooklineVerdict;

/* More about the outcome that was last taken; NULL before the first. */
const HooklineVerdict* hookline_verdict(HooklineClient* client);

#ifdef __cplusplus
}
#endif

#endif
