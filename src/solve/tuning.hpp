#pragma once

#include <array>
#include <cstdlib>
#include <string>

// Every tuned number of the check, the contacts and the fix.
//
// Lengths are centimetres on a person of 1.75 m. A weight is the cost of 1 cm of its residual,
// where moving one marker (a wrist, an elbow, a knee) by 1 cm costs 1. The solver's unit of time is
// 1/30 s.
namespace elbowroom::tuning {

inline float env(const char* name, float v) { const char* s = std::getenv(name); return s ? std::stof(s) : v; }

// The skin

/// Of an upper arm, from the shoulder: what folds against the chest whenever the arm is down.
inline const float armpit_share = env("armpit_share", 0.73f);
/// Of a thigh, from the hip: what folds against the belly and the other thigh.
inline const float groin_share = env("groin_share", 0.62f);
/// Skin that is sunk with an arm only this far below level is a crease.
inline const float ordinary_arm_drop_deg = env("ordinary_arm_drop_deg", 20);
/// And so is skin that is sunk with the head turned this far about any axis.
inline const float ordinary_nod_deg = env("ordinary_nod_deg", 25);
/// Or that is then this near to the trunk, since turns about two axes add up.
inline const float neck_crease_cm = env("neck_crease_cm", 2);
/// From the wrist to the fingertips.
inline const float hand_length_cm = env("hand_length_cm", 20);
/// A rigid piece that reaches this many times as far as the hand is a held thing.
inline const float held_reach = env("held_reach", 1.5f);
/// Close enough that the skin between two probes sinks under 3 mm.
inline const float point_spacing_cm = env("point_spacing_cm", 1.2f);
inline constexpr int most_points = 500;
inline const float ball_spacing_cm = env("ball_spacing_cm", 2);
inline constexpr int most_balls = 250;
/// A larger ball would pay no heed to a joint's bend.
inline const float largest_ball_cm = env("largest_ball_cm", 12);
/// Legs and heads have this many times the spacing, and that much fewer probes.
inline const float leg_coarseness = env("leg_coarseness", 1.5f);
/// Longer edges get points along them, or they would cut through a belly.
inline const float longest_edge_cm = env("longest_edge_cm", 8);
/// Of a held prop's points.
inline const float held_spacing_cm = env("held_spacing_cm", 4);
/// Of each region, against each solid. The deepest vertex of each run is taken.
inline constexpr int most_solid_points = 128;
/// To get 1 cm deep and out again, a limb must travel further than this between two looks.
inline const float arm_sweep_cm = env("arm_sweep_cm", 4);
inline const float leg_sweep_cm = env("leg_sweep_cm", 8);
/// The skin leads the bone by about this.
inline const float flesh_cm = env("flesh_cm", 1.5f);

// Finding contacts

/// A performer whose lowest point is often this far below the floor is swimming, and one that is
/// hardly ever this near to it is hanging or flying.
inline const float below_floor_cm = env("below_floor_cm", 20);
inline const float above_floor_cm = env("above_floor_cm", 10);
/// A sole that is lower than this is down. A swinging foot may be too, but is quick.
inline const float foot_low_cm = env("foot_low_cm", 2.5f);
/// The same for a hand, a knee or the seat, whose flesh is only guessed.
inline const float body_low_cm = env("body_low_cm", 4.5f);
/// Fingers on the floor bear weight only with the palm lower than this, as in a fist.
inline const float palm_low_cm = env("palm_low_cm", 6);
/// A sole that is lower than this is flat on the floor.
inline const float sole_down_cm = env("sole_down_cm", 1.5f);
/// What slips slower than this bears weight, or shuffles.
inline const float planted_cm_s = env("planted_cm_s", 45);
/// A slip that is slower than this is a fault of the capture. At three times this it is meant.
inline const float creep_cm_s = env("creep_cm_s", 6);
/// A walk on the spot moves the ground at least this fast.
inline const float treadmill_cm_s = env("treadmill_cm_s", 15);
/// There, this many times the creep is evened out too.
inline const float treadmill_creep = env("treadmill_creep", 5);
/// Skin this much higher than the lowest counts 1/e as much towards where the weight is.
inline const float sole_softness_cm = env("sole_softness_cm", 0.5f);
inline const float shortest_plant_s = env("shortest_plant_s", 0.1f);
/// A hand this near to the stand-in touches it.
inline const float touch_cm = env("touch_cm", 3.2f);
/// A hand whose gap changes faster than this is still coming or going.
inline constexpr float closing_cm_s = 30;
/// A real body may be this much nearer than the stand-in.
inline const float stand_in_error_cm = env("stand_in_error_cm", 2.2f);
/// As `sole_softness_cm`, for a hand's gap.
inline const float touch_softness_cm = env("touch_softness_cm", 1.2f);
/// A hand that is faster than this against a part only passes it.
inline const float brushing_cm_s = env("brushing_cm_s", 150);
/// An arm that is this straight and this near to vertical only hangs.
inline const float hanging_deg = env("hanging_deg", 42);
/// Where a hand is on two zones, it means the one with the higher of these, in centimetres.
inline const float head_preference = env("head_preference", 3);
inline const float hand_preference = env("hand_preference", 1.5f);
inline const float trunk_preference = env("trunk_preference", 1);
/// The price of starting or ending a touch, as a time at a score of 1 cm.
inline const float touch_change_s = env("touch_change_s", 0.05f);
/// But for a clap, which may last one frame.
inline const float shortest_touch_s = env("shortest_touch_s", 0.15f);
/// Keys that move a part this far have taken it out of its contact.
inline const float keyed_away_cm = env("keyed_away_cm", 3);

// Placing contacts

/// How long a hand takes to come to its place, and to leave.
inline const float touch_fade_s = env("touch_fade_s", 0.2f);
/// Places are averaged over this time on each side.
inline const float place_smoothing_s = env("place_smoothing_s", 0.1f);
/// Skin counts as a zone's outermost up to this many times the way to its box.
inline const float zone_reach = env("zone_reach", 1.6f);
/// Of the diagonal of the trunk's or head's box: a touch further off is somewhere else.
inline const float slide_share = env("slide_share", 0.2f);
/// A plant that the user has placed is there within this, since a sole has no one point.
inline constexpr float plant_place_cm = 5;
/// A contact is kept if it is never further off than this.
inline const float touch_kept_cm = env("touch_kept_cm", 2.5f);
inline const float plant_kept_cm = env("plant_kept_cm", 1.5f);

// Staying near the performance. What a radian costs, as centimetres of one marker's movement.

/// The trunk is dear, so it helps only a little.
inline const float hips_turn_cm = env("hips_turn_cm", 130);
inline const float spine_turn_cm = env("spine_turn_cm", 110);
inline const float head_turn_cm = env("head_turn_cm", 90);
/// For 1 cm, and not a radian.
inline const float hips_shift_cost = env("hips_shift_cost", 1.7f);
/// A shrug shows more than the arm's movement says.
inline const float clavicle_turn_cm = env("clavicle_turn_cm", 35);
/// Markers hold these joints. This only keeps a straight limb from twisting freely.
inline const float shoulder_turn_cm = env("shoulder_turn_cm", 6);
inline const float elbow_turn_cm = env("elbow_turn_cm", 4);
inline const float thigh_turn_cm = env("thigh_turn_cm", 12);
inline const float knee_turn_cm = env("knee_turn_cm", 6);
inline const float ankle_turn_cm = env("ankle_turn_cm", 8);
/// A bent wrist or toe looks wrong sooner.
inline const float wrist_turn_cm = env("wrist_turn_cm", 12);
inline const float toe_turn_cm = env("toe_turn_cm", 15);
/// Fingers give way before the hand does.
inline const float finger_turn_cm = env("finger_turn_cm", 7);
/// Of a finger's curl, what each outer joint takes.
inline const float outer_knuckle_share = env("outer_knuckle_share", 0.6f);
/// The lengths of the vectors that keep a hand's and a foot's direction.
inline const float hand_marker_cm = env("hand_marker_cm", 9);
inline const float foot_marker_cm = env("foot_marker_cm", 20);
/// A foot that tips or turns is seen against the floor.
inline const float foot_turn_weight = env("foot_turn_weight", 3);

// Smoothness

/// These make a correction come and go over about a fifth of a second.
inline const float speed_weight = env("speed_weight", 4);
inline const float acceleration_weight = env("acceleration_weight", 20);
/// A joint that moves this far in a frame is smoothed half of this many times harder again.
inline const float still_cm = env("still_cm", 0.5f);
inline const float still_smoothing = env("still_smoothing", 10);
/// Added acceleration past this, in centimetres per frame², is seen as a pop and costs that many
/// times more.
inline const float visible_pop_cm = env("visible_pop_cm", 0.9f);
inline const float pop_weight = env("pop_weight", 100);

// Constraints. Their weights are multiplied by each round's stiffness, and one point in skin has 1.

/// A residual past this costs no more for each further centimetre. With the weights, these rank
/// the constraints: the floor, then a plant, then skin, then a touch.
inline const float deep_cm = env("deep_cm", 2);
inline const float plant_give_cm = env("plant_give_cm", 1.5f);
inline const float touch_give_cm = env("touch_give_cm", 1);
/// A wall may have to stop a whole swing, with only the fingertips on it.
inline const float solid_weight = env("solid_weight", 6);
inline const float plant_weight = env("plant_weight", 7);
/// Below this stiffness, plants are softer still, so that they first find where they belong.
inline const float pin_stiffness = env("pin_stiffness", 30);
/// Of that, for a knee, or a heel whose toe is down too. These give way to the other plants.
inline const float lesser_plant_share = env("lesser_plant_share", 0.25f);
inline const float touch_weight = env("touch_weight", 1);
/// A hand is drawn to the nearest skin from this far, and not at all from twice as far.
inline const float near_cm = env("near_cm", 8);
/// A shield gives way to the arm that holds it.
inline const float held_weight = env("held_weight", 0.3f);
/// For a radian.
inline const float limit_weight = env("limit_weight", 2000);
/// A limit that is further off than this gives no term.
inline const float limit_margin_deg = env("limit_margin_deg", 20);
/// More than this reads as a shrug that the actor never gave.
inline const float most_shrug_deg = env("most_shrug_deg", 15);
/// A straighter elbow or knee snaps.
inline const float least_bend_deg = env("least_bend_deg", 4);
/// A contact is content within this, so that it doesn't press.
inline const float contact_slack_cm = env("contact_slack_cm", 0.3f);
/// The share of a ball's radius that is kept out, before and after the skin's points come in.
inline const float coarse_ball_share = env("coarse_ball_share", 0.85f);
inline const float fine_ball_share = env("fine_ball_share", 0.65f);
/// What can't be mended is pressed no harder than this much more depth would.
inline const float most_multiplier_cm = env("most_multiplier_cm", 1.5f);
/// Between two frames a player blends the fixed poses, which is not quite blending the unknowns.
inline const float between_clearance_cm = env("between_clearance_cm", 1.5f);
/// An arm is taken out from behind skin no further off than this.
inline const float furthest_exit_cm = env("furthest_exit_cm", 50);
/// How far from the spine a wrist stays on the side that the user chose.
inline const float fence_cm = env("fence_cm", 15);

// Preferences

/// Draws a hand to its place, with a force that moves an arm about 25 cm at most.
inline const float place_weight = env("place_weight", 4);
inline const float place_give_cm = env("place_give_cm", 8);
/// Below this stiffness it pulls harder, so that a hand is at its place before the body pushes it
/// out, and comes out on that side of a collar.
inline const float eager_stiffness = env("eager_stiffness", 10);
/// Hands differ in shape by about this.
inline const float place_slack_cm = env("place_slack_cm", 1.5f);
inline const float palm_weight = env("palm_weight", 4);
/// Of those weights, for hands that are only near each other in the clip.
inline const float meeting_share = env("meeting_share", 0.5f);

// Solving

/// One look at the skin, and a few steps on what it finds.
struct Round {
  float stiffness;
  bool is_fine;  ///< Whether the skin's points are tested as well as the balls.
  int steps;
  float trust_cm;   ///< How far one step may move a marker.
  float margin_cm;  ///< Skin that is further apart is left out.
  float stale_cm;   ///< A knot that has moved less keeps the last round's terms.
  bool exits = false;  ///< Whether arms that have a way out chosen are taken along it.
};

/// Soft constraints first find a smooth way out, and stiff ones then leave nothing in.
inline const auto rounds = std::to_array<Round>({
    {env("R0", 0.1f), false, 3, 10, 3, 1},
    {1, false, 3, 6, 3, 1},
    {2.5f, false, 2, 5, 3, 1},
    {6, false, 2, 4, 3, 1},
    {15, false, 2, 4, 3, 1},
    {30, false, 2, 3, 3, 1},
    {30, false, 2, 3, 3, 1},
    {30, true, 2, env("T1", 2.5f), 1.5f, 0.4f},
    {60, true, 2, env("T1", 2.5f), 1.5f, 0.4f},
    {60, true, 2, env("T1", 2.5f), 1.5f, 0.4f},
    {60, true, 2, env("T2", 1.5f), 1.5f, 0.4f},
    {60, true, 2, env("T2", 1.5f), 1.5f, 0.4f},
});
/// From a solution that is nearly right.
inline const auto refining_rounds = std::to_array<Round>({
    {100, true, 2, env("T1", 2.5f), 1.5f, 0.4f},
    {100, true, 2, env("T1", 2.5f), 1.5f, 0.4f},
    {100, true, 2, env("T1", 2.5f), 1.5f, 0.3f},
    {100, true, 2, env("T2", 1.5f), 1.5f, 0.3f},
    {100, true, 2, env("T2", 1.5f), 1.5f, 0.3f},
});
/// An arm leaves the body whole, and comes back in short steps, so as not to slip through anything
/// thin.
inline const auto exit_rounds = std::to_array<Round>({
    {3, false, 3, 12, 3, 1.5f, true},
    {10, false, 3, 12, 3, 1.5f, true},
    {20, false, 3, 12, 3, 1.5f, true},
    {40, true, 2, 2.5f, 5, 1},
    {40, true, 2, 2.5f, 5, 1},
    {40, true, 2, 2.5f, 5, 1},
    {40, true, 2, 2.5f, 5, 1},
    {60, true, 2, env("T1", 2.5f), 3, 0.4f},
    {60, true, 2, env("T1", 2.5f), 1.5f, 0.4f},
    {60, true, 2, env("T2", 1.5f), 1.5f, 0.4f},
    {60, true, 2, env("T2", 1.5f), 1.5f, 0.4f},
});
/// For one pose while the user drags, and for frames round an edit.
inline const auto quick_rounds = std::to_array<Round>({
    {15, false, 3, 5, 3, 1.5f},
    {30, false, 3, 4, 3, 1.5f},
    {30, false, 3, 4, 3, 1.5f},
    {30, false, 3, 4, 3, 1.5f},
    {60, true, 3, 1.5f, 1.5f, 0.6f},
    {60, true, 3, 1.5f, 1.5f, 0.6f},
    {60, true, 2, env("T2", 1.5f), 1.5f, 0.6f},
});

/// Keeps steps short where a limb is free to drift.
inline const float damping = env("damping", 0.3f);
inline const float converged_cm = env("converged_cm", 0.08f);
/// Knots are no further apart than this time, or this much movement.
inline const float longest_knot_s = env("longest_knot_s", 0.14f);
inline const float knot_travel_cm = env("knot_travel_cm", 4.5f);
/// A longer span is solved in windows.
inline const float window_s = env("window_s", 12);
inline const float window_overlap_s = env("window_overlap_s", 1);
/// A clip loops if no joint differs by this between its first frame and its last.
inline const float loop_deg = env("loop_deg", 3);
/// A limb may start to move this long before it would clip. Frames further from trouble don't move.
inline const float anticipation_s = env("anticipation_s", 0.47f);
/// Of the tolerance: overlaps from here up are mended, so that none is left on the brink.
inline const float worth_mending = env("worth_mending", 0.3f);
/// Of the tolerance: frames that are left deeper get other starts, with this time round them.
inline const float worth_retrying = env("worth_retrying", 0.85f);
inline const float retry_s = env("retry_s", 0.3f);
/// A region may end up this much deeper than it ever was, though no deeper than the clip was.
inline constexpr float regress_cm = 0.4f;
/// When starts are compared, the weight of each frame's depth past that.
inline const float leftover_weight = env("leftover_weight", 1000);

}  // namespace elbowroom::tuning
