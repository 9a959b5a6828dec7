//! Builds the playground into a folder of static files, and serves that folder.

mod build;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use clap::Parser;
use tower_http::services::ServeDir;

/// Builds the playground for a browser, and serves it to this computer alone.
#[derive(Parser)]
#[command(name = "cargo playground", bin_name = "cargo playground")]
struct Options {
    /// The folder to write the page to. The default is `playground` in Cargo's target folder.
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The port to serve on. With 0, any free port is taken.
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Writes the folder, and does not serve it.
    #[arg(long, conflicts_with = "port")]
    build_only: bool,
}

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(options: Options) -> Result<()> {
    // The port is taken first, so that a busy one is not found only after minutes of building.
    let listener = (!options.build_only).then(|| listen(options.port)).transpose()?;
    let folder = build::page(options.out)?;
    println!("The page is in {}", folder.display());
    listener.map_or(Ok(()), |listener| serve(listener, &folder))
}

fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot serve on port {port}; choose another with --port"))
}

#[tokio::main(flavor = "current_thread")]
async fn serve(listener: TcpListener, folder: &Path) -> Result<()> {
    println!("Open http://{}/ to play. Ctrl+C stops the server.", listener.local_addr()?);
    listener.set_nonblocking(true)?;
    let site = axum::Router::new()
        .fallback_service(ServeDir::new(folder))
        .layer(axum::middleware::map_response(ask_to_revalidate));
    Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, site).await?)
}

/// Without this, a browser could pair a cached script with a program that has been built since.
async fn ask_to_revalidate(mut response: Response) -> Response {
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}
