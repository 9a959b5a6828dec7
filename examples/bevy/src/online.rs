//! Hosting and joining a game, over `renet`. It has no authentication, so play only with those you trust.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::netcode::{
    ClientAuthentication, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
    ServerConfig,
};
use bevy_replicon_renet::renet::ConnectionConfig;
use bevy_replicon_renet::{RenetChannelsExt, RenetClient, RenetServer};
use clap::Parser;

use crate::level::LevelReady;

const PROTOCOL: u64 = 1;
const MAX_CLIENTS: usize = 8;

/// A harbour with a ship, to be played alone or with friends.
#[derive(Parser, Resource)]
pub struct Options {
    /// Lets others join this game.
    #[arg(long, conflicts_with = "join")]
    host: bool,
    /// Joins the game on the machine with this name or IPv4 address.
    #[arg(long, value_name = "MACHINE", num_args = 0..=1, default_missing_value = "127.0.0.1")]
    join: Option<String>,
    /// The UDP port that the host listens on.
    #[arg(long, default_value_t = 5917)]
    port: u16,
}

/// Says whether this machine decides what happens, as it does unless it joins another's game.
pub fn is_server(options: Res<Options>) -> bool {
    options.join.is_none()
}

/// Connects once the level is there, so that the server's ship and crates find their twins.
pub fn connect(
    _: On<LevelReady>,
    (options, channels): (Res<Options>, Res<RepliconChannels>),
    mut commands: Commands,
    mut exit: MessageWriter<AppExit>,
) {
    if let Err(error) = open(&options, &channels, &mut commands) {
        error!("The game cannot go online: {error}");
        exit.write(AppExit::error());
    }
}

fn open(
    options: &Options,
    channels: &RepliconChannels,
    commands: &mut Commands,
) -> std::io::Result<()> {
    let current_time = SystemTime::UNIX_EPOCH.elapsed().map_err(std::io::Error::other)?;
    let config = ConnectionConfig {
        server_channels_config: channels.server_configs(),
        client_channels_config: channels.client_configs(),
        ..default()
    };
    if options.host {
        let settings = ServerConfig {
            current_time,
            max_clients: MAX_CLIENTS,
            protocol_id: PROTOCOL,
            public_addresses: Vec::new(),
            authentication: ServerAuthentication::Unsecure,
        };
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, options.port))?;
        commands.insert_resource(NetcodeServerTransport::new(settings, socket)?);
        commands.insert_resource(RenetServer::new(config));
    } else if let Some(machine) = &options.join {
        let found = (machine.as_str(), options.port).to_socket_addrs()?.find(SocketAddr::is_ipv4);
        let authentication = ClientAuthentication::Unsecure {
            protocol_id: PROTOCOL,
            client_id: current_time.as_nanos() as u64,
            server_addr: found
                .ok_or_else(|| std::io::Error::other("the host has no IPv4 address"))?,
            user_data: None,
        };
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        let transport = NetcodeClientTransport::new(current_time, authentication, socket);
        commands.insert_resource(transport.map_err(std::io::Error::other)?);
        commands.insert_resource(RenetClient::new(config));
    }
    Ok(())
}

/// Ends a client's game when its host has gone, or has never answered.
pub fn quit(mut exit: MessageWriter<AppExit>, client: Option<Res<RenetClient>>) {
    if let Some(reason) = client.and_then(|client| client.disconnect_reason()) {
        error!("There is no connection to the host: {reason}.");
        exit.write(AppExit::error());
    }
}
