//! The judges of a crowd. Steering must never deepen an overlap, so in any tick one may grow only by
//! as much as the two characters are moved against their will. Nor may it move an idle character.

use glamx::DVec3;
use sealegs::Snapshot;
use sealegs::rapier3d::prelude::RigidBodyHandle;

use crate::way_back::MOVER_RANGE;

/// How much farther than a body travels it can push a character. A sharper wedge than this crushes.
const WEDGE_GAIN: f32 = 5.0;

/// One character's tick.
#[derive(Clone, Copy)]
pub struct Step {
    /// Where the others see it, which is where its last tick ended even if it has teleported since.
    pub seen: Snapshot,
    pub before: Snapshot,
    pub now: Snapshot,
    pub radius: f32,
    pub skin: f32,
    /// Whether it has no input, and no setting that lets others move it.
    pub is_idle: bool,
    /// The speed of the fastest body that is near it, apart from characters.
    pub body_speed: f32,
    /// Whether it has just been thrown or teleported. The others learn of that a tick late.
    pub is_displaced: bool,
    pub stands_on_heads: bool,
    pub body: Option<RigidBodyHandle>,
}

impl Step {
    fn travel(&self) -> f32 {
        self.before.position.distance(self.now.position)
    }

    /// Returns how deep the bare capsules of two characters overlap, before and after their tick.
    pub fn overlaps(&self, other: &Self) -> [f64; 2] {
        [(&self.before, &other.before), (&self.now, &other.now)]
            .map(|(one, two)| f64::from(self.radius + other.radius) - apart(one, two).length())
    }
}

/// Returns the shortest vector to the axis of `one` capsule from that of the `other`.
fn apart(one: &Snapshot, other: &Snapshot) -> DVec3 {
    let centers = one.position.as_dvec3() - other.position.as_dvec3();
    let height = centers.y.abs() - f64::from(one.half_height + other.half_height);
    centers.with_y(height.max(0.0).copysign(centers.y))
}

/// Returns what is wrong with the first pair whose overlap has grown by over `margin` more than it
/// was forced to, in a tick of length `dt`.
pub fn judge(steps: &[Step], dt: f32, margin: f64) -> Option<String> {
    let mut pairs = (0..steps.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    pairs.find_map(|[one, other]| {
        let [was, is] = steps[one].overlaps(&steps[other]).map(|depth| depth.max(0.0));
        (is > was + margin).then_some(())?;
        let forced = forced_move(steps, [one, other], dt) + forced_move(steps, [other, one], dt);
        (is > was + f64::from(forced) + margin).then(|| {
            format!(
                "the overlap of {one} and {other} grows from {was:.4} to {is:.4} m, of which \
                 {forced:.4} m is forced"
            )
        })
    })
}

/// Returns how far one character may have been moved into an `other` without that one foreseeing it.
fn forced_move(steps: &[Step], [index, other]: [usize; 2], dt: f32) -> f32 {
    let (own @ Step { before, now, .. }, met) = (&steps[index], &steps[other]);
    let growth = 2.0 * (now.half_height - before.half_height).max(0.0);
    // A head is ground, which moves as it likes, and a crushed character leaves its crusher at once.
    let is_stacked = steps.iter().any(|rider| {
        let reach = rider.now.position - now.position;
        let is_near_head =
            reach.y.abs() > now.half_height && reach.length() < MOVER_RANGE + 2.0 * now.half_height;
        (is_near_head && (rider.stands_on_heads || own.stands_on_heads))
            || [before, now].iter().any(|at| at.stand_body == rider.body)
    });
    if own.is_displaced || met.is_displaced || before.is_crushed || is_stacked {
        return growth + own.travel();
    }
    let carry = before.platform_velocity.length().max(now.platform_velocity.length());
    // A third character pushes it out of the skin between them.
    let thirds = (0..steps.len()).filter(|&third| third != index && third != other);
    let pressed: f32 = thirds
        .map(|third| Step { before: steps[third].seen, ..steps[third] })
        .map(|third| (own.overlaps(&third)[0] as f32 + own.skin.max(third.skin)).max(0.0))
        .sum();
    let forced = WEDGE_GAIN * (push_through_row(steps, index, dt) + pressed) + carry * dt;
    growth + forced.min(own.travel())
}

/// Returns how far a body may push a character in one tick, directly or through a row of others.
fn push_through_row(steps: &[Step], index: usize, dt: f32) -> f32 {
    let mut pushes: Vec<_> = steps.iter().map(|step| step.body_speed * dt).collect();
    for _ in steps {
        for (from, pushed) in steps.iter().enumerate() {
            for (to, next) in steps.iter().enumerate() {
                let gap = -(pushed.overlaps(next)[0] as f32) - pushed.skin.max(next.skin);
                pushes[to] = pushes[to].max(pushes[from] - gap.max(0.0));
            }
        }
    }
    pushes[index]
}

/// Requires that a character which nothing but other characters has come near lately neither
/// overlaps them nor, if it is idle, is moved by them.
pub fn judge_calm(steps: &[Step], index: usize, margin: f64) -> Option<String> {
    let own @ Step { before: was, now, .. } = &steps[index];
    let others = steps.iter().enumerate().filter(|&(other, _)| other != index);
    if let Some((other, met)) = others.clone().find(|(_, met)| own.overlaps(met)[1] > margin) {
        let depth = 1e3 * own.overlaps(met)[1];
        return Some(format!("characters {index} and {other} overlap by {depth:.1} mm"));
    }
    let stands_firm = own.is_idle
        && was.is_on_ground
        && !(was.is_on_platform || was.is_moving || was.is_crouching)
        && was.linear_velocity.length() == 0.0
        && !now.just_jumped;
    // It may also slide off a slope because one that it leaned on has left. It is then touched by
    // none, or it sinks and gives way to none of those that still touch it.
    let shift = now.position.as_dvec3() - was.position.as_dvec3();
    // A rider on its head sinks with it, so sinking is not giving way to that one.
    let gives_way = |met: &Step| {
        met.before.stand_body != own.body
            && shift.dot(apart(was, &met.before).normalize_or_zero()) > 0.5 * margin
    };
    let is_shoved = others
        .filter(|(_, met)| own.overlaps(met)[0] > margin - f64::from(own.skin))
        .any(|(_, met)| shift.y > -0.5 * shift.length() || gives_way(met));
    (stands_firm && is_shoved && shift.length() > margin)
        .then(|| format!("idle character {index} is shoved by {:.1} mm", 1e3 * shift.length()))
}
