//! Proving and verifying a circuit's statement under either backend.

use pqveil_primitives::Level;
use pqveil_primitives::boolean::{self, Circuit};
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::equal;
use pqveil_proofs::constraints::{self, Constraints};
use pqveil_proofs::gadgets::boolean as gadget;
use pqveil_proofs::vole;
use pqveil_proofs::zkbpp;

use super::statement::{Partial, Statement};
use super::values;
use crate::blocks::format::{FIRST_VERSION, HEADER_BYTES, Kind, Scheme};
use crate::preimage::Profile;
use crate::{Code, Error, Result};

const ZKBPP_ID: u8 = 82;
const ZKBPP: zkbpp::Params = zkbpp::Params { level: Level::One, unruh: false };

/// A way to prove. A proof's header names its own.
#[derive(Clone, Copy)]
pub enum Backend {
    /// VOLE-in-the-head.
    Vole(&'static Profile),
    /// ZKB++, with Fiat–Shamir.
    Zkbpp,
}

impl Backend {
    /// Those that agree with the names that are given, the default first. A profile implies VOLE-in-the-head.
    pub fn matching(backend: Option<&str>, profile: Option<&str>) -> Result<Vec<Self>> {
        let all_profiles = Profile::ALL.iter().map(|&profile| Self::Vole(profile));
        match (backend, profile) {
            (None, None) => Ok(all_profiles.chain([Self::Zkbpp]).collect()),
            (Some("vole"), None) => Ok(all_profiles.collect()),
            (None | Some("vole"), Some(profile)) => Ok(vec![Self::Vole(Profile::named(profile)?)]),
            (Some("zkbpp"), None) => Ok(vec![Self::Zkbpp]),
            (Some("zkbpp"), Some(_)) => Err(Error::new(
                Code::InvalidArgument,
                "The zkbpp backend has no profiles. Leave profile out.",
            )),
            _ => Err(Error::new(Code::UnknownScheme, "There is no such backend. Use vole or zkbpp.")),
        }
    }

    fn header(self) -> [u8; HEADER_BYTES] {
        match self {
            Self::Vole(profile) => profile.header(Kind::CircuitProof),
            Self::Zkbpp => [FIRST_VERSION, Kind::CircuitProof as u8, ZKBPP_ID],
        }
    }
}

impl<'a> Statement<'a> {
    /// The verifier leaves the `input` empty.
    fn constraints(&self, input: &[u8]) -> impl constraints::Statement<Gf128> {
        move |cs: &mut Constraints<Gf128>| {
            let input = cs.witness(8 * self.circuit.input_bytes(), || input);
            let output = gadget::constrain(cs, "gates", &self.circuit, &input);
            cs.assert_equal("output", output, &cs.public(&self.output));
        }
    }

    fn for_zkbpp(&'a self, binding: &'a [u8]) -> zkbpp::Statement<'a, Partial<'a>> {
        zkbpp::Statement {
            params: ZKBPP,
            circuit: &self.circuit,
            output: &self.output,
            binding,
            message: &[],
        }
    }

    /// A proof, or an error if the `secrets` do not satisfy the statement.
    pub fn prove(
        &self,
        secrets: &[&[u8]],
        backend: Backend,
        context: &[u8],
        randomness: &[u8; 32],
    ) -> Result<Vec<u8>> {
        let input = values::pack("secret", &self.circuit.secret_widths, secrets)?;
        let refusal = || {
            let message =
                "The circuit does not give the stated outputs on these secrets, so there is no proof.";
            Error::new(Code::Unsatisfied, message)
        };
        let mut proof = backend.header().to_vec();
        let mut transcript = self.transcript(&proof, context);
        match backend {
            Backend::Vole(profile) => {
                let body = vole::prove(profile.tree, transcript, &self.constraints(&input), randomness);
                proof.extend(body.map_err(|_| refusal())?);
            }
            Backend::Zkbpp if !equal(&boolean::run(&self.circuit, &input).output, &self.output) => {
                return Err(refusal());
            }
            Backend::Zkbpp => {
                let binding = transcript.digest("statement");
                // Two proofs from the same seeds would reveal the input, so they depend on everything.
                transcript.append("secret", &input).append("randomness", randomness);
                let seeds = transcript.output("seeds").secret(ZKBPP.randomness_bytes());
                zkbpp::prove(&self.for_zkbpp(&binding), &input, &seeds, &mut proof);
            }
        }
        Ok(proof)
    }

    /// Whether `proof`, which may be any bytes, is valid under one of the `backends`.
    #[must_use]
    pub fn verify(&self, proof: &[u8], backends: &[Backend], context: &[u8]) -> bool {
        backends.iter().find(|backend| proof.starts_with(&backend.header())).is_some_and(|backend| {
            let (header, proof) = proof.split_at(HEADER_BYTES);
            let transcript = self.transcript(header, context);
            match backend {
                Backend::Vole(profile) => {
                    vole::verify(profile.tree, transcript, &self.constraints(&[]), proof)
                }
                Backend::Zkbpp => zkbpp::verify(&self.for_zkbpp(&transcript.digest("statement")), proof),
            }
        })
    }
}
