// Describing contacts and joints to Rust, as `contacts.rs` has them.

import type { Writer } from "./bytes.js";
import type { GameWorld, RawJoints, RawManifold, RawPair } from "./rapier.js";
import { buffer, pass } from "./vectors.js";

type NarrowPhase = GameWorld["narrowPhase"]["raw"];

/** rapier.js numbers revolute, fixed and prismatic joints from 0, and misnames all others. */
const OTHER_JOINT = 3;
const REVOLUTE_JOINT = 0;
const Axis = { alongX: 0, aboutX: 3 };

/** Shows `visit` each manifold of two colliders, and returns whether Rapier knows them as a pair. */
function visitManifolds(phase: NarrowPhase, one: number, two: number, visit: (it: RawManifold, pair: RawPair) => void) {
  const pair = phase.contact_pair(one, two);
  if (!pair) return false;
  for (let index = 0, length = pair.numContactManifolds(); index < length; index++) {
    const manifold = pair.contactManifold(index);
    visit(manifold, pair);
    manifold.free();
  }
  pair.free();
  return true;
}

/** Says whether two colliders touch, unless Rapier does not know them as a pair. */
export function areTouching(phase: NarrowPhase, one: number, two: number): boolean | undefined {
  let contacts = 0;
  return visitManifolds(phase, one, two, (it) => (contacts += it.num_solver_contacts())) ? contacts > 0 : undefined;
}

export function writeTouching(to: Writer, phase: NarrowPhase, collider: number): void {
  const start = to.beginList();
  let length = 0;
  phase.contact_pairs_with(collider, (other) => {
    if (!areTouching(phase, collider, other)) return;
    to.handle(other);
    length++;
  });
  to.endList(start, length);
}

export function writeManifolds(to: Writer, phase: NarrowPhase, collider: number): void {
  const start = to.beginList();
  let length = 0;
  const write = (manifold: RawManifold, pair: RawPair) => {
    const points = manifold.num_contacts();
    if (points === 0) return;
    to.handle(pair.collider1());
    to.handle(pair.collider2());
    to.count(manifold.subshape1());
    to.count(manifold.subshape2());
    pass(to, manifold.local_n1(buffer));
    to.count(points);
    for (let index = 0; index < points; index++) {
      pass(to, manifold.contact_local_p1(index, buffer));
      pass(to, manifold.contact_local_p2(index, buffer));
      to.float(manifold.contact_dist(index));
    }
    length++;
  };
  phase.contact_pairs_with(collider, (other) => visitManifolds(phase, collider, other, write));
  to.endList(start, length);
}

export function writeJoints(to: Writer, joints: RawJoints, body: number): void {
  const start = to.beginList();
  let length = 0;
  joints.forEachJointAttachedToRigidBody(body, (joint) => {
    to.handle(joints.jointBodyHandle1(joint));
    to.handle(joints.jointBodyHandle2(joint));
    pass(to, joints.jointAnchor1(joint, buffer));
    pass(to, joints.jointFrameX1(joint, buffer), 4);
    pass(to, joints.jointAnchor2(joint, buffer));
    pass(to, joints.jointFrameX2(joint, buffer), 4);
    const kind = Math.min(joints.jointType(joint), OTHER_JOINT);
    const axis = kind === REVOLUTE_JOINT ? Axis.aboutX : Axis.alongX;
    to.count(kind);
    if (to.flag(joints.jointLimitsEnabled(joint, axis))) {
      to.float(joints.jointLimitsMin(joint, axis));
      to.float(joints.jointLimitsMax(joint, axis));
    }
    length++;
  });
  to.endList(start, length);
}

/** Says whether a body is a link of a multibody. */
export function isLink({ multibodyJoints }: GameWorld, body: number): boolean {
  let hasJoint = false;
  if (multibodyJoints.len() > 0) multibodyJoints.raw.forEachJointAttachedToRigidBody(body, () => (hasJoint = true));
  return hasJoint;
}
