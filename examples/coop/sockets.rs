//! The transport: `renet` over loopback sockets, with a relay that makes each connection bad.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use anyhow::Result;
use renet::{ConnectionConfig, DefaultChannel, RenetClient, RenetServer};
use renet_netcode::{
    ClientAuthentication, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
    ServerConfig,
};

use testbed::coop::transport::Transport;
use testbed::session::link::{Conditions, Link};

const PROTOCOL: u64 = 1;

fn bind() -> Result<UdpSocket> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// One client's end, and the relay between it and the server.
struct Connection {
    client: RenetClient,
    transport: NetcodeClientTransport,
    relay: UdpSocket,
    /// The way to the server and the way back.
    ways: [Way; 2],
}

struct Way {
    to: SocketAddr,
    link: Link,
    bytes: usize,
}

impl Connection {
    /// Takes the datagrams that have reached the relay, and passes on those that are due by `now`.
    fn relay(&mut self, now: f64) -> Result<()> {
        let mut buffer = [0; 1500];
        loop {
            let (length, from) = match self.relay.recv_from(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                received => received?,
            };
            let way = &mut self.ways[usize::from(from == self.ways[0].to)];
            way.bytes += length;
            way.link.send(now, buffer[..length].to_vec());
        }
        for way in &mut self.ways {
            for datagram in way.link.receive(now) {
                self.relay.send_to(&datagram, way.to)?;
            }
        }
        Ok(())
    }
}

/// A server and its clients. Time passes only in [`Transport::advance`], so a run takes less long
/// than it lasts.
pub struct Network {
    server: RenetServer,
    transport: NetcodeServerTransport,
    connections: Vec<Connection>,
    time: Duration,
    /// The time at which every client had connected.
    start: Duration,
}

impl Network {
    /// Connects the clients, through the bad connections.
    pub fn new(clients: u8, conditions: Conditions, seed: u64) -> Result<Self> {
        let (socket, mut seeds) = (bind()?, fastrand::Rng::with_seed(seed));
        let server_address = socket.local_addr()?;
        let connect = |id: u8| {
            let (relay, own) = (bind()?, bind()?);
            let ways = [server_address, own.local_addr()?].map(|to| Way {
                to,
                link: Link::new(conditions, seeds.u64(..)),
                bytes: 0,
            });
            let authentication = ClientAuthentication::Unsecure {
                protocol_id: PROTOCOL,
                client_id: id.into(),
                server_addr: relay.local_addr()?,
                user_data: None,
            };
            let transport = NetcodeClientTransport::new(Duration::ZERO, authentication, own)?;
            Ok(Connection {
                client: RenetClient::new(ConnectionConfig::default()),
                transport,
                relay,
                ways,
            })
        };
        let connections = (0..clients).map(connect).collect::<Result<_>>()?;
        let config = ServerConfig {
            current_time: Duration::ZERO,
            max_clients: clients.into(),
            protocol_id: PROTOCOL,
            public_addresses: vec![server_address],
            authentication: ServerAuthentication::Unsecure,
        };
        let mut network = Self {
            server: RenetServer::new(ConnectionConfig::default()),
            transport: NetcodeServerTransport::new(config, socket)?,
            connections,
            time: Duration::ZERO,
            start: Duration::ZERO,
        };
        // A server repeats its part of the handshake only while it has nothing else to send.
        while !network.connections.iter().all(|connection| connection.client.is_connected()) {
            network.pass(Duration::from_millis(10))?;
        }
        network.start = network.time;
        network.connections.iter_mut().flat_map(|on| &mut on.ways).for_each(|way| way.bytes = 0);
        Ok(network)
    }

    /// Sends what is queued, lets `dt` pass, and receives what has arrived.
    fn pass(&mut self, dt: Duration) -> Result<()> {
        self.transport.send_packets(&mut self.server);
        for connection in &mut self.connections {
            if connection.client.is_connected() {
                connection.transport.send_packets(&mut connection.client)?;
            }
            connection.relay(self.time.as_secs_f64())?;
            connection.relay((self.time + dt).as_secs_f64())?;
            connection.client.update(dt);
            connection.transport.update(dt, &mut connection.client)?;
        }
        self.time += dt;
        self.server.update(dt);
        Ok(self.transport.update(dt, &mut self.server)?)
    }

    /// Returns the bytes a second that the first client has sent and been sent, with `renet`'s own.
    pub fn traffic(&self) -> [f64; 2] {
        let seconds = (self.time - self.start).as_secs_f64();
        self.connections[0].ways.each_ref().map(|way| way.bytes as f64 / seconds)
    }
}

impl Transport for Network {
    fn advance(&mut self, seconds: f32) -> Result<()> {
        self.pass(Duration::from_secs_f32(seconds))
    }

    fn send_to_server(&mut self, client: usize, message: Vec<u8>) {
        self.connections[client].client.send_message(DefaultChannel::Unreliable, message);
    }

    fn send_to_client(&mut self, client: usize, message: Vec<u8>) {
        self.server.send_message(client as u64, DefaultChannel::Unreliable, message);
    }

    fn at_server(&mut self, client: usize) -> Vec<Vec<u8>> {
        let next = || self.server.receive_message(client as u64, DefaultChannel::Unreliable);
        std::iter::from_fn(next).map(Vec::from).collect()
    }

    fn at_client(&mut self, client: usize) -> Vec<Vec<u8>> {
        let next = || self.connections[client].client.receive_message(DefaultChannel::Unreliable);
        std::iter::from_fn(next).map(Vec::from).collect()
    }
}
