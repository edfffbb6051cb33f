use pqveil_primitives::Level;
use pqveil_primitives::boolean::{self, Circuit};
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::xor_into;
use pqveil_primitives::symmetric::Sponge;
use pqveil_proofs::gadgets::{Batch, boolean as gadget};
use pqveil_proofs::vole::{self, Relation};
use pqveil_proofs::zkbpp;

use super::statement::{Partial, Statement};
use super::values;
use crate::format::{FIRST_VERSION, HEADER_BYTES, Kind, Scheme};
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

struct GivesOutput<'a> {
    statement: &'a Statement<'a>,
    challenge: Sponge,
}

impl Relation<Gf128> for GivesOutput<'_> {
    fn evaluate(&self, delta: Gf128, keys: &[Gf128]) -> Gf128 {
        let Statement { circuit, output } = self.statement;
        let (secrets, trace) = keys.split_at(8 * circuit.input_bytes());
        let mut batch = Batch::new(delta, &self.challenge);
        let mut differences = gadget::constrain(circuit, secrets, trace, &mut batch);
        xor_into(&mut differences, &batch.keys_of(output));
        batch.add_bits(&differences, delta);
        batch.sum()
    }
}

impl<'a> Statement<'a> {
    fn vole_params(&self, profile: &Profile) -> vole::Params {
        profile.params(self.circuit.input_bytes() + self.circuit.and_gates().div_ceil(8), gadget::DEGREE)
    }

    fn relation(&'a self, challenge: &Sponge) -> GivesOutput<'a> {
        GivesOutput { statement: self, challenge: challenge.fork() }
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
        let run = boolean::run(&self.circuit, &input);
        if !equal(&run.output, &self.output) {
            let message =
                "The circuit does not give the stated outputs on these secrets, so there is no proof.";
            return Err(Error::new(Code::Unsatisfied, message));
        }
        let mut proof = backend.header().to_vec();
        let mut transcript = self.transcript(&proof, context);
        match backend {
            Backend::Vole(profile) => {
                let witness = Secret::concat(&[&input, &run.trace]);
                let relation = |challenge: &mut Sponge| self.relation(challenge);
                proof.extend(vole::prove(
                    &self.vole_params(profile),
                    transcript,
                    &witness,
                    randomness,
                    relation,
                ));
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
                    vole::verify(&self.vole_params(profile), transcript, proof, |challenge| {
                        self.relation(challenge)
                    })
                }
                Backend::Zkbpp => zkbpp::verify(&self.for_zkbpp(&transcript.digest("statement")), proof),
            }
        })
    }
}
