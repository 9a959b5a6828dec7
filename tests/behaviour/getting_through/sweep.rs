//! Building one scene from boxes, hulls and meshes, and walking it at many speeds and rates.

use crate::rig::*;

/// The corners of a convex solid.
pub type Solid = Vec<Vector>;

pub fn block(low: [f32; 3], high: [f32; 3]) -> Solid {
    Aabb::new(low.into(), high.into()).vertices().to_vec()
}

/// A prism with this `profile` in X and Y, between two values of Z.
pub fn prism(profile: &[(f32, f32)], [near, far]: [f32; 2]) -> Solid {
    profile.iter().flat_map(|&(x, y)| [v(x, y, near), v(x, y, far)]).collect()
}

/// A flight along +X from x = 0, with a landing. Each riser's top is `lean` behind its foot.
pub fn flight(count: u32, rise: f32, run: f32, lean: f32) -> Vec<Solid> {
    let step = |i: f32| {
        let (front, low, high, back) = (i * run, i * rise, (i + 1.0) * rise, 15.0);
        prism(&[(front, low), (front + lean, high), (back, high), (back, -1.0)], [-15.0, 15.0])
    };
    (0..count).map(|i| step(i as f32)).collect()
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A solid that is no upright box is made a hull.
    Boxes,
    Hulls,
    Meshes,
}

impl Form {
    pub const ALL: [Self; 3] = [Self::Boxes, Self::Hulls, Self::Meshes];

    pub fn collider(self, solid: &Solid) -> ColliderBuilder {
        let bounds = Aabb::from_points(solid.iter().copied());
        let is_box = bounds.vertices().iter().all(|corner| solid.contains(corner));
        let hull = ConvexPolyhedron::from_convex_hull(solid).unwrap();
        match self {
            Self::Boxes if is_box => slab(bounds.mins.into(), bounds.maxs.into()),
            Self::Meshes => {
                let (points, triangles) = hull.to_trimesh();
                ColliderBuilder::trimesh(points, triangles).unwrap()
            }
            _ => ColliderBuilder::new(SharedShape::new(hull)),
        }
    }
}

/// One way to walk a scene.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub form: Form,
    pub speed: f32,
    pub hertz: f32,
}

/// Runs `test` for each form, from a stroll to a sprint, at each rate.
pub fn each_gait(test: impl Fn(Gait)) {
    for form in Form::ALL {
        for speed in [0.5, 1.0, 2.0, 3.3, 5.0, 7.0] {
            for hertz in RATES {
                let gait = Gait { form, speed, hertz };
                println!("{gait:?}");
                test(gait);
            }
        }
    }
}

pub fn heading(degrees: f32) -> Vector {
    Rotation::from_rotation_y(-degrees.to_radians()) * Vector::X
}

impl Gait {
    /// A character that has settled with its feet at `feet`, on a floor and among `solids`.
    pub fn among(self, solids: &[Solid], feet: [f32; 3]) -> Rig {
        self.with(solids, None, feet)
    }

    /// The same, with further colliders.
    pub fn with(
        self,
        solids: &[Solid],
        others: impl IntoIterator<Item = ColliderBuilder>,
        feet: [f32; 3],
    ) -> Rig {
        let mut rig = Rig::new(feet).rate(self.hertz).tuned(|config| config.max_run_vel = 7.0);
        let floor = block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
        let colliders = solids.iter().chain([&floor]).map(|solid| self.form.collider(solid));
        colliders.chain(others).for_each(|collider| _ = rig.fixed(collider));
        rig.settle();
        rig
    }

    /// Walks one tick along `heading`. It must end on the ground, with no hitch and no lurch.
    #[track_caller]
    pub fn stride(self, rig: &mut Rig, heading: Vector) -> Snapshot {
        // A walk that starts or turns round is given its speed at once.
        if flat(rig.snapshot().relative_velocity).dot(heading) <= 0.0 {
            rig.set_velocity(heading * self.speed).unwrap();
        }
        rig.go(heading, self.speed);
        let (before, now) = (rig.snapshot(), rig.tick());
        let share = flat(now.position - before.position).length() / (self.speed * rig.dt);
        let (from, to) = (before.foot_position, now.foot_position);
        assert!(now.is_on_ground, "left the ground from {from} to {to}");
        assert!((0.5..=1.1).contains(&share), "made {share} of its move from {from} to {to}");
        now
    }

    /// Strides along `heading` until the feet have passed `x`, and returns their height there.
    #[track_caller]
    pub fn walk_to(self, rig: &mut Rig, heading: Vector, x: f32) -> f32 {
        for _ in 0..(60.0 * self.hertz) as u32 {
            let feet = self.stride(rig, heading).foot_position;
            if (feet.x - x) * heading.x > 0.0 {
                return feet.y;
            }
        }
        panic!("never got to x = {x}");
    }

    /// Walks `degrees` off +X to the height `top` at `x`, and comes back down to x = -0.8. It veers
    /// to the same side both ways.
    #[track_caller]
    pub fn there_and_back(self, rig: &mut Rig, degrees: f32, x: f32, top: f32) {
        near(self.walk_to(rig, heading(degrees), x), top, 1e-3);
        near(self.walk_to(rig, heading(180.0 - degrees), -0.8), 0.0, 1e-3);
    }
}
