//! The cases for the conservative blind schemes and for `pqveil/proof`, which prove the same hashes.

use crate::blind::IssuerKey;
use crate::circuit::Hash;
use crate::conservative::cheating::{self, Cheat};
use crate::conservative::{Claim, RAIN_MAYO1_FAST, SHAKE_MAYO1_FAST, Scheme};
use crate::line::Line;
use crate::preimage::{self, Statement};

const CONTEXT: &[u8] = b"https://shop.example";
const RANDOMNESS: &[u8] = &[4; 32];

pub fn print() {
    for scheme in [SHAKE_MAYO1_FAST, RAIN_MAYO1_FAST] {
        print_tokens(scheme);
        print_proofs(scheme.hash);
    }
}

/// A cheat proves only the constraints that it meets, as a verifier that forgot the others would expect.
fn print_tokens(scheme: Scheme) {
    let print = |kind, name: &str, claim: Claim, token: &[u8]| {
        Line::new(kind, &format!("{name}, in {}", scheme.params.name))
            .hex("publicKey", &claim.key.bytes)
            .hex("message", claim.message)
            .hex("metadata", claim.metadata)
            .hex("context", CONTEXT)
            .hex("token", token)
            .print();
    };
    let issuer = IssuerKey::new(&scheme.params, &[1; 32]);
    let (claim, witness) = cheating::honest(scheme, &issuer);
    let token = claim.show(&witness, None, CONTEXT, RANDOMNESS);
    print("token", "a true witness", claim, &token);
    print("forged token", "a challenge of zero", claim, &cheating::zero_delta(scheme, &token));
    for (name, claim, witness) in cheating::replays(scheme, &issuer) {
        print("forged token", name, claim, &claim.show(&witness, None, CONTEXT, RANDOMNESS));
    }
    let mut seen = Vec::new();
    for Cheat { name, claim, witness, breaks } in cheating::cheats(scheme, &issuer).into_iter().rev() {
        // The hashes share one relation, so the slow one gets a single cheat for each part of it.
        if scheme.hash == Hash::Shake && seen.contains(&breaks) {
            continue;
        }
        seen.push(breaks);
        print("forged token", name, claim, &claim.show(&witness, Some(breaks), CONTEXT, RANDOMNESS));
    }
}

fn print_proofs(hash: Hash) {
    let hash_name = if hash == Hash::Shake { "shake256" } else { "rainhash" };
    let print = |kind, name: &str, statement: &Statement, proof: &[u8]| {
        Line::new(kind, &format!("{name}, under {hash_name}"))
            .text("hash", hash_name)
            .hex("digest", &statement.digest)
            .text("preimageLength", &statement.preimage_bytes.to_string())
            .hex("context", &statement.context)
            .hex("proof", proof)
            .print();
    };
    let (statement, witness) = Statement::about(hash, &[7; 64], 21);
    print("proof", "a true preimage", &statement, &statement.prove(&witness, None, RANDOMNESS));
    for (name, statement, witness, breaks) in
        preimage::cheats(hash).into_iter().skip(usize::from(hash == Hash::Shake))
    {
        print("forged proof", name, &statement, &statement.prove(&witness, Some(breaks), RANDOMNESS));
    }
    // The hashes share one transcript, so the quick one stands for both.
    if hash == Hash::Rain {
        for (name, statement, proof) in preimage::replays(hash, RANDOMNESS) {
            print("forged proof", name, &statement, &proof);
        }
    }
}
