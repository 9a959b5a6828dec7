// Finding how far between two steps `Physics` is drawing its bodies.
//
// It does not tell. So a body without a collider goes back and forth by one unit in each step, and the place at which
// it is drawn gives the fraction. That also holds with a varying time step, a pause, or no interpolation.

import { createPortal, useThree } from "@react-three/fiber";
import { type RapierRigidBody, RigidBody, useBeforePhysicsStep } from "@react-three/rapier";
import { type ReactNode, useRef, useState } from "react";
import { type Object3D, Vector3 } from "three";

/** Returns an element to render, and a function that gives the fraction in the present frame. */
export function useBlend(): [gauge: ReactNode, alpha: () => number] {
  const body = useRef<RapierRigidBody>(null);
  const drawn = useRef<Object3D>(null);
  const [move] = useState(() => ({ from: 0, to: new Vector3(), at: new Vector3() }));

  useBeforePhysicsStep(() => {
    if (!body.current) return;
    move.from = body.current.translation().x;
    body.current.setNextKinematicTranslation(move.to.set(move.from < 0.5 ? 1 : 0, 0, 0));
  });

  // `Physics` draws a body wrongly once a group around it has moved.
  const gauge = createPortal(
    <RigidBody ref={body} type="kinematicPosition" colliders={false} canSleep={false}>
      <object3D ref={drawn} />
    </RigidBody>,
    useThree((state) => state.scene),
  );
  const alpha = () => {
    if (!drawn.current || move.from === move.to.x) return 1;
    return (drawn.current.getWorldPosition(move.at).x - move.from) / (move.to.x - move.from);
  };
  return [gauge, alpha];
}
