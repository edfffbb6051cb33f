//! Proving and verifying a circuit's statement under any backend.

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
const UNRUH_ID: u8 = 83;
const ZKBPP: Backend = Backend::Zkbpp(zkbpp::Params { level: Level::One, unruh: false });
/// Grover's search halves a level, so 128 bits against a quantum attacker take level 5's lengths and its 438 repetitions.
/// That is the count of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*, section 7.3.
const UNRUH: Backend = Backend::Zkbpp(zkbpp::Params { level: Level::Five, unruh: true });

/// A way to prove. A proof's header names its own.
#[derive(Clone, Copy)]
pub enum Backend {
    /// VOLE-in-the-head.
    Vole(&'static Profile),
    /// ZKB++, with the Fiat–Shamir transform or Unruh's.
    Zkbpp(zkbpp::Params),
}

impl Backend {
    /// Those that agree with the names that are given, the default first. A profile implies VOLE-in-the-head.
    pub fn matching(backend: Option<&str>, profile: Option<&str>) -> Result<Vec<Self>> {
        let all_profiles = Profile::ALL.iter().map(|&profile| Self::Vole(profile));
        match (backend, profile) {
            (None, None) => Ok(all_profiles.chain([ZKBPP, UNRUH]).collect()),
            (Some("vole"), None) => Ok(all_profiles.collect()),
            (None | Some("vole"), Some(profile)) => Ok(vec![Self::Vole(Profile::named(profile)?)]),
            (Some("zkbpp"), None) => Ok(vec![ZKBPP]),
            (Some("unruh"), None) => Ok(vec![UNRUH]),
            (Some("zkbpp" | "unruh"), Some(_)) => Err(Error::new(
                Code::InvalidArgument,
                "Only the vole backend has profiles. Leave profile out.",
            )),
            _ => Err(Error::new(Code::UnknownScheme, "There is no such backend. Use vole, zkbpp or unruh.")),
        }
    }

    fn level(self) -> Level {
        match self {
            Self::Vole(_) => Level::One,
            Self::Zkbpp(params) => params.level,
        }
    }

    fn header(self) -> [u8; HEADER_BYTES] {
        match self {
            Self::Vole(profile) => profile.header(Kind::CircuitProof),
            Self::Zkbpp(params) => {
                [FIRST_VERSION, Kind::CircuitProof as u8, if params.unruh { UNRUH_ID } else { ZKBPP_ID }]
            }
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

    fn for_zkbpp(&'a self, params: zkbpp::Params, binding: &'a [u8]) -> zkbpp::Statement<'a, Partial<'a>> {
        zkbpp::Statement { params, circuit: &self.circuit, output: &self.output, binding, message: &[] }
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
        let mut transcript = self.transcript(backend.level(), &proof, context);
        match backend {
            Backend::Vole(profile) => {
                let body = vole::prove(profile.tree, transcript, &self.constraints(&input), randomness);
                proof.extend(body.map_err(|_| refusal())?);
            }
            Backend::Zkbpp(_) if !equal(&boolean::run(&self.circuit, &input).output, &self.output) => {
                return Err(refusal());
            }
            Backend::Zkbpp(params) => {
                let binding = transcript.digest("statement");
                // Two proofs from the same seeds would reveal the input, so they depend on everything.
                transcript.append("secret", &input).append("randomness", randomness);
                let seeds = transcript.output("seeds").secret(params.randomness_bytes());
                zkbpp::prove(&self.for_zkbpp(params, &binding), &input, &seeds, &mut proof);
            }
        }
        Ok(proof)
    }

    /// Whether `proof`, which may be any bytes, is valid under one of the `backends`.
    #[must_use]
    pub fn verify(&self, proof: &[u8], backends: &[Backend], context: &[u8]) -> bool {
        backends.iter().find(|backend| proof.starts_with(&backend.header())).is_some_and(|backend| {
            let (header, proof) = proof.split_at(HEADER_BYTES);
            let transcript = self.transcript(backend.level(), header, context);
            match backend {
                Backend::Vole(profile) => {
                    vole::verify(profile.tree, transcript, &self.constraints(&[]), proof)
                }
                Backend::Zkbpp(params) => {
                    zkbpp::verify(&self.for_zkbpp(*params, &transcript.digest("statement")), proof)
                }
            }
        })
    }
}
