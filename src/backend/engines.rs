//! The engines that are built, and the choice among them.
//!
//! A feature adds one variant to each enum here. With one engine an enum costs nothing, and with two
//! it costs a branch that always goes the same way. The folders above are compiled once.

#[cfg(all(feature = "dim2", feature = "dim3"))]
pub(super) use either::{Left as from_rapier3d, Right as from_rapier2d};
#[cfg(feature = "recording")]
pub(super) use either::{Left as from_live, Right as from_recorded};
#[cfg(all(feature = "js", feature = "dim3"))]
pub(super) use either::{Left as from_rust, Right as from_js};
#[cfg(not(feature = "recording"))]
pub(super) use std::convert::identity as from_live;
#[cfg(not(all(feature = "js", feature = "dim3")))]
#[allow(unused_imports)]
pub(super) use std::convert::{identity as from_js, identity as from_rust};
#[cfg(not(all(feature = "dim2", feature = "dim3")))]
#[allow(unused_imports)]
pub(super) use std::convert::{identity as from_rapier2d, identity as from_rapier3d};

#[cfg(feature = "js")]
use super::js;
#[cfg(feature = "dim2")]
use super::rapier2d;
#[cfg(feature = "dim3")]
use super::rapier3d;
#[cfg(feature = "recording")]
use super::recorded;

/// Declares an enum that holds the type of this name from any engine. rapier.js and a recording
/// lack some of the types, so each that they have is named.
macro_rules! any_engine {
    ($(#[$meta:meta])* $name:ident $(<$lifetime:lifetime>)? $(, js: $js:ty $(, recorded: $recorded:ty)?)?) => {
        $(#[$meta])*
        pub(crate) enum $name $(<$lifetime>)? {
            #[cfg(feature = "dim3")]
            Rapier3d(rapier3d::$name $(<$lifetime>)?),
            #[cfg(feature = "dim2")]
            Rapier2d(rapier2d::$name $(<$lifetime>)?),
            $(
                #[cfg(feature = "js")]
                Js($js),
                $(#[cfg(feature = "recording")] Recorded($recorded),)?
            )?
        }

        #[cfg(feature = "dim3")]
        any_engine!(@from $name $(<$lifetime>)?, Rapier3d, rapier3d);
        #[cfg(feature = "dim2")]
        any_engine!(@from $name $(<$lifetime>)?, Rapier2d, rapier2d);
    };
    (@from $name:ident $(<$lifetime:lifetime>)?, $variant:ident, $engine:ident) => {
        impl $(<$lifetime>)? From<$engine::$name $(<$lifetime>)?> for $name $(<$lifetime>)? {
            #[inline(always)]
            fn from(own: $engine::$name $(<$lifetime>)?) -> Self {
                Self::$variant(own)
            }
        }
    };
}

any_engine!(#[derive(Clone, Copy)] Body<'a>, js: js::Body<'a>, recorded: recorded::Body<'a>);
any_engine!(#[derive(Clone, Copy)] Collider<'a>, js: js::Collider<'a>, recorded: recorded::Collider<'a>);
any_engine!(#[derive(Clone, Copy)] View<'a>, js: js::View<'a>, recorded: recorded::View<'a>);
any_engine!(Sets<'a>, js: js::Sets<'a>);
#[cfg(any(feature = "dim2", feature = "dim3"))]
any_engine!(
    #[allow(clippy::large_enum_variant)]
    Sandbox
);
any_engine!(
    #[derive(Clone, Debug)]
    #[allow(clippy::large_enum_variant)]
    BodyCopy, js: js::BodyCopy, recorded: recorded::BodyCopy
);
#[cfg(feature = "js")]
const _: () = {
    any_engine!(@from Body<'a>, Js, js);
    any_engine!(@from Collider<'a>, Js, js);
    any_engine!(@from View<'a>, Js, js);
    any_engine!(@from Sets<'a>, Js, js);
    any_engine!(@from BodyCopy, Js, js);
};
#[cfg(feature = "recording")]
const _: () = {
    any_engine!(@from Body<'a>, Recorded, recorded);
    any_engine!(@from Collider<'a>, Recorded, recorded);
    any_engine!(@from View<'a>, Recorded, recorded);
    any_engine!(@from BodyCopy, Recorded, recorded);
};

/// Evaluates an expression with whatever is in one of those enums, as in
/// `ask!(Body, body, it => it.mass())`. After `list`, the expression is an iterator. After `rust`, only
/// Rapier's own crates are asked, and the arms for any other engine follow.
macro_rules! ask {
    (rust $kind:ident, $any:expr, $it:ident => $answer:expr $(, $($arms:tt)*)?) => {
        match $any {
            #[cfg(feature = "dim3")]
            $crate::backend::engines::$kind::Rapier3d($it) => $answer,
            #[cfg(feature = "dim2")]
            $crate::backend::engines::$kind::Rapier2d($it) => $answer,
            $($($arms)*)?
        }
    };
    ($kind:ident, $any:expr, $it:ident => $answer:expr) => {
        $crate::backend::engines::ask!(rust $kind, $any, $it => $answer,
            #[cfg(feature = "js")]
            $crate::backend::engines::$kind::Js($it) => $answer,
            #[cfg(feature = "recording")]
            $crate::backend::engines::$kind::Recorded($it) => $answer,
        )
    };
    (list $kind:ident, $any:expr, $it:ident => $answer:expr) => {{
        use $crate::backend::engines::{self, from_live, from_rust};
        match $any {
            #[cfg(feature = "dim3")]
            engines::$kind::Rapier3d($it) => from_live(from_rust(engines::from_rapier3d($answer))),
            #[cfg(feature = "dim2")]
            engines::$kind::Rapier2d($it) => from_live(from_rust(engines::from_rapier2d($answer))),
            #[cfg(feature = "js")]
            engines::$kind::Js($it) => from_live(engines::from_js($answer)),
            #[cfg(feature = "recording")]
            engines::$kind::Recorded($it) => engines::from_recorded($answer),
        }
    }};
}

/// Implements methods that only pass their arguments on to a trait of the port. `Kind, field` names
/// the enum and the field that holds it. An answer that is a plain vector becomes an aligned one.
macro_rules! pass_on {
    ($trait:ident for $kind:ident, $field:ident; $(
        $vis:vis fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty;
    )*) => {$(
        #[inline(always)]
        $vis fn $name(self, $($argument: $type),*) -> $answer {
            $crate::backend::engines::ask!(
                $kind, self.$field, it => $trait::$name(it, $($argument),*).into()
            )
        }
    )*};
}

pub(super) use {ask, pass_on};
