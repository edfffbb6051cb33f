//! One Privacy Pass token under `mayo1-fast`, with the values on the way to it, for the published test vectors.

use sha2::{Digest, Sha256};

use super::{Holder, IssuerKey, MAYO1_FAST, TokenKind};
use crate::line::Line;
use crate::opening;

const TOKEN_TYPE: [u8; 2] = [0x6b, 0x41];
/// A mistake in the order of the columns shows in the first rows, and all of them would take 69 kB.
const PRINTED_ROWS: usize = 16;

pub fn print() {
    let [issuer_seed, holder_seed, nonce] = [0, 32, 64].map(|start| std::array::from_fn(|i| start + i as u8));
    let issuer = IssuerKey::new(&MAYO1_FAST, &issuer_seed);
    let key = &issuer.public;
    let challenge = [&TOKEN_TYPE[..], &name("issuer.example"), &[0], &name("site.example")].concat();
    let message =
        [&TOKEN_TYPE[..], &nonce, &Sha256::digest(&challenge), &Sha256::digest(&key.bytes)].concat();
    let holder = Holder::of_kind(key, TokenKind::PrivacyPass, &holder_seed, &message);
    let target = holder.target();
    let s = issuer.issue(&target);

    let line = Line::new("steps", MAYO1_FAST.name)
        .hex("issuerSeed", &issuer_seed)
        .hex("secretKey", &issuer.to_bytes())
        .hex("publicKey", &key.bytes)
        .hex("keyDigest", &key.digest)
        .hex("challenge", &challenge)
        .hex("nonce", &nonce)
        .hex("message", &message)
        .hex("holderSeed", &holder_seed);
    let line = first_half(line, &holder)
        .hex("t", &target)
        .hex("request", &key.request(&target))
        .hex("s", &s)
        .hex("response", &issuer.response(&s))
        .hex("q", &key.image(&s).0);
    second_half(line, &holder, &key.witness(&s)).print();
}

/// A host's name in a challenge.
fn name(host: &str) -> Vec<u8> {
    [&(host.len() as u16).to_be_bytes(), host.as_bytes()].concat()
}

fn first_half(line: Line, holder: &Holder) -> Line {
    let (prover, tree) = (&holder.prover, &holder.prover.tree);
    let first_rows: Vec<u8> = prover.v[..PRINTED_ROWS].iter().flat_map(|row| row.to_le_bytes()).collect();
    line.hex("root", tree.seed(1))
        .hex("salt", &prover.proof.salt)
        .hex("rand", &holder.rand)
        .hex("seedsOfNodes2And3", &[tree.seed(2), tree.seed(3)].concat())
        .hex("firstLeafSeed", tree.seed(tree.shape.tau << tree.shape.depth))
        .hex("firstLeafCommitment", &tree.leaf_commitment(0, 0))
        .hex("firstLeafTape", &tree.tape(0, 0, prover.u.len()))
        .hex("treeCommitment", &tree.commitment(&[]))
        .hex("u", &prover.u)
        .hex("firstRowsOfV", &first_rows)
        .hex("uHash", &prover.proof.u_hash)
        .hex("serial", &holder.serial)
        .hex("h", &holder.h)
}

fn second_half(line: Line, holder: &Holder, witness: &[u8]) -> Line {
    let mut holder = holder.before_grinding(witness, b"");
    holder.prover.grind();
    let alpha = holder.prover.transcript.output("relation", 16);
    holder.send_coefficients();
    holder.prover.open();
    let (prover, proof) = (&holder.prover, &holder.prover.proof);
    let hidden = opening::hidden_leaves(&prover.tree.shape, &proof.opening.challenge);
    line.hex("maskedWitness", &proof.masked_witness)
        .hex("relationCounter", &proof.relation_counter.to_le_bytes())
        .hex("alpha", &alpha)
        .hex("a1", &proof.coefficients[0].to_le_bytes())
        .hex("transcript", prover.transcript.frames())
        .hex("lastCounter", &proof.opening.counter.to_le_bytes())
        .hex("delta", &prover.params.delta(&proof.opening.challenge).to_le_bytes())
        .text("cover", &format!("{:?}", prover.tree.shape.cover(&hidden)))
        .hex("authenticator", &holder.showing().token)
}
