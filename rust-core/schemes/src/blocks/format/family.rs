//! Which subpath each scheme's number belongs to.

/// The subpath that reads a scheme's number. Numbers are unique across families, so that a module can say where
/// another family's key belongs.
pub fn subpath_of(id: u8) -> Option<&'static str> {
    match id {
        1..=16 => Some("pqveil/blind"),
        32..=36 => Some("pqveil/sign"),
        48..=51 => Some("pqveil/mayo"),
        64..=66 => Some("pqveil/oprf"),
        80..=82 => Some("pqveil/proof"),
        96..=101 => Some("pqveil/picnic"),
        104..=106 => Some("pqveil/kkw"),
        108 => Some("pqveil/threshold"),
        112..=117 => Some("pqveil/mpc"),
        _ => None,
    }
}
