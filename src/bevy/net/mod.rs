//! Multiplayer over `bevy_replicon`, with prediction. `docs/bevy-multiplayer.md` has a game.
//!
//! Add [`PredictionPlugin`] after `RepliconPlugins`, and run the physics in a fixed schedule.
//!
//! | Where | The game | By |
//! | --- | --- | --- |
//! | Server | Shares a body or a character | Giving it [`Predicted`] |
//! | Server | Gives a character to a client | Inserting [`ControlledBy`] |
//! | Client | Finds its own character | Looking for [`LocalPlayer`] |
//! | Both | Presses its own buttons | [`Actions`] |
//! | Both | Reads the tick, or shifts the origin | [`Session`] |

mod client;
mod components;
mod messages;
mod plugin;
mod server;
mod session;

pub use components::{Actions, ControlledBy, Controls, LocalPlayer, NoData, Predicted};
pub use messages::Corrected;
pub use plugin::PredictionPlugin;
pub use session::Session;
