//! The TokenChallenge of RFC 9577, section 2.1.

use super::token_type;
use crate::blind::Scheme;
use crate::{Code, Error, Result};

const MAX_ORIGINS: usize = 64;

/// What an origin asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub(super) scheme: Scheme,
    bytes: Vec<u8>,
}

impl Challenge {
    /// Each name is a host, with a port unless that is 443. With no `origin_names`, any origin may take the token.
    /// A `redemption_context` ties the token to one request, so that it cannot be stocked.
    pub fn new(
        scheme: Scheme,
        issuer_name: &str,
        origin_names: &[&str],
        redemption_context: Option<&[u8; 32]>,
    ) -> Result<Self> {
        if origin_names.len() > MAX_ORIGINS {
            return Err(Error::new(Code::TooLarge, "A challenge has at most 64 origins. List fewer."));
        }
        if !origin_names.iter().chain([&issuer_name]).all(|name| is_server_name(name)) {
            return Err(Error::invalid(
                "Each name must be a host in ASCII, like \"example.com:8443\", with no scheme or path.",
            ));
        }
        let (context, origins) =
            (redemption_context.map_or(&[][..], |context| context), origin_names.join(","));
        let length = |text: &str| (text.len() as u16).to_be_bytes();
        let parts: [&[u8]; 7] = [
            &token_type(scheme).to_be_bytes(),
            &length(issuer_name),
            issuer_name.as_bytes(),
            &[context.len() as u8],
            context,
            &length(&origins),
            origins.as_bytes(),
        ];
        Ok(Self { scheme, bytes: parts.concat() })
    }

    /// Its encoding, which a `WWW-Authenticate` header carries in base64url.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A host and perhaps a port. A scheme, a path, a user or a comma would make another name of it.
fn is_server_name(name: &str) -> bool {
    let is_run = |text: &str, longest, allows: fn(char) -> bool| {
        (1..=longest).contains(&text.len()) && text.chars().all(allows)
    };
    let host = match name.rsplit_once(':') {
        Some((host, port)) if is_run(port, 5, |c| c.is_ascii_digit()) => host,
        _ => name,
    };
    match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(address) => is_run(address, 45, |c| c.is_ascii_hexdigit() || ":.".contains(c)),
        None => is_run(host, 253, |c| c.is_ascii_alphanumeric() || "_.-".contains(c)),
    }
}
