//! A proof's fields and their encoding.

use super::{CHECK_ROWS, Params, encode};
use crate::opening::Opening;
use crate::seed_tree::SALT_BYTES;

/// What the prover sends, in order.
#[derive(Clone, Default)]
pub struct Proof {
    /// The tree's salt.
    pub salt: Vec<u8>,
    /// The corrections that give every repetition the first one's u: u₀ + uᵢ, for i from 1 on.
    pub corrections: Vec<Vec<u8>>,
    /// ũ, the consistency hash of u.
    pub u_hash: Vec<u8>,
    /// The witness plus its rows of u.
    pub masked_witness: Vec<u8>,
    /// The counter before the relation's challenge.
    pub relation_counter: u32,
    /// QuickSilver's masked coefficients of Δ, Δ² and so on.
    pub coefficients: Vec<u128>,
    /// The last challenge Δ, and the opening that answers it.
    pub opening: Opening,
}

impl Proof {
    /// The fields in order.
    pub fn to_bytes(&self) -> Vec<u8> {
        let fields: [&[u8]; 7] = [
            &self.salt,
            &self.corrections.concat(),
            &self.u_hash,
            &self.masked_witness,
            &self.relation_counter.to_le_bytes(),
            &encode(&self.coefficients),
            &self.opening.to_bytes(),
        ];
        fields.concat()
    }

    /// Splits `bytes` into fields, or gives `None` if they end before the opening's seeds.
    pub fn from_bytes(params: &Params, mut bytes: &[u8]) -> Option<Self> {
        let mut take = |length: usize| bytes.split_off(..length).map(<[u8]>::to_vec);
        Some(Self {
            salt: take(SALT_BYTES)?,
            corrections: (1..params.shape.tau).map(|_| take(params.rows() / 8)).collect::<Option<_>>()?,
            u_hash: take(CHECK_ROWS / 8)?,
            masked_witness: take(params.witness_rows / 8)?,
            relation_counter: u32::from_le_bytes(*take(4)?.first_chunk()?),
            coefficients: (1..params.degree)
                .map(|_| Some(u128::from_le_bytes(*take(16)?.first_chunk()?)))
                .collect::<Option<_>>()?,
            opening: Opening::from_bytes(&params.shape, bytes)?,
        })
    }
}
