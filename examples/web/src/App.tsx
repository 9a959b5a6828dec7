// The page: the scene, and the panel that chooses a controller and a place.

import { Canvas } from "@react-three/fiber";
import { Physics } from "@react-three/rapier";
import { Suspense, useRef, useState } from "react";

import { DriftMeter } from "./drift";
import { Harbour } from "./Harbour";
import { type Place, PLACES, SEA_LEVEL } from "./places";
import { EcctrlPlayer, type Reading, SealegsPlayer } from "./players";

/** Each controller, with its default mass. Ecctrl's is that of its capsule at a density of 1. */
const CONTROLLERS = {
  sealegs: { Player: SealegsPlayer, mass: 70 },
  Ecctrl: { Player: EcctrlPlayer, mass: 0.283 },
};

function Choice<Name extends string>(props: {
  label: string;
  of: Record<Name, unknown>;
  chosen: Name;
  choose(name: NoInfer<Name>): void;
}) {
  return (
    // A click leaves the focus alone, so that the space bar still jumps.
    <div role="group" aria-label={props.label} onMouseDown={(event) => event.preventDefault()}>
      {(Object.keys(props.of) as Name[]).map((name) => (
        <button key={name} aria-pressed={name === props.chosen} onClick={() => props.choose(name)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function App() {
  const [controller, setController] = useState<keyof typeof CONTROLLERS>("sealegs");
  const [{ place, visit }, setPlace] = useState({ place: "Ship" as Place, visit: 0 });
  const [meter] = useState(() => new DriftMeter());
  const output = useRef<HTMLOutputElement>(null);
  const { Player, mass } = CONTROLLERS[controller];
  const goTo = (place: Place) => setPlace({ place, visit: visit + 1 });

  const show = (reading: Reading) => {
    const { feet, ground, isOnGround } = reading;
    if (feet.y < SEA_LEVEL - 2) goTo(place);
    const drift = meter.add(reading);
    if (!output.current) return;
    output.current.value = drift === undefined ? "stand still to measure it" : `${(1000 * drift).toFixed(1)} mm`;
    // The tests read this.
    output.current.dataset.state = JSON.stringify({
      controller,
      visit,
      feet,
      isOnGround,
      drift,
      tilt: ground?.rotation(),
    });
  };

  return (
    <>
      <Canvas shadows="percentage" camera={{ fov: 60 }}>
        <color attach="background" args={["#bfe3f5"]} />
        <fog attach="fog" args={["#bfe3f5", 30, 120]} />
        <hemisphereLight args={["white", "#6f8794", 1.6]} />
        <directionalLight
          position={[12, 25, 10]}
          intensity={1.8}
          castShadow
          shadow-mapSize={2048}
          shadow-normalBias={0.04}
        >
          <orthographicCamera attach="shadow-camera" args={[-26, 26, 26, -26, 1, 70]} />
        </directionalLight>
        <Suspense>
          <Physics key={`${controller} ${visit}`}>
            <Harbour rider={mass} />
            <Player feet={PLACES[place].feet} onReading={show} />
          </Physics>
        </Suspense>
      </Canvas>
      <aside className="panel">
        <Choice label="Controller" of={CONTROLLERS} chosen={controller} choose={setController} />
        <Choice label="Place" of={PLACES} chosen={place} choose={goTo} />
        <p>{PLACES[place].hint}</p>
        <p>
          Drift: <output ref={output} aria-live="off" />
        </p>
        <p className="keys">WASD walks, Shift runs, Space jumps, and a drag turns the view.</p>
      </aside>
    </>
  );
}
