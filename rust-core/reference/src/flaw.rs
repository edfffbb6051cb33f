//! Verifiers with a defence taken out.
//!
//! Random bytes are refused too, so a refused forgery shows little. Each forgery therefore names the flaw that
//! it exploits, and tests check that a verifier with that flaw, and no other, accepts it.

/// What a verifier lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Nothing.
    None,
    /// Its transcript drops the field with this label.
    Unbound(&'static str),
    /// It skips these checks.
    Unchecked(&'static [Check]),
}

/// A condition that a verifier tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// The version, the kind and the scheme are the expected ones.
    Header,
    /// The proof has its one length.
    Length,
    /// The opening needs at most T_open nodes.
    OpeningFits,
    /// Zeros fill the rest of the opening.
    ZeroPadding,
    /// Zeros fill the last challenge's last byte.
    ZeroSpareBits,
    /// The counter before the relation's challenge gives its zero bits.
    RelationGrinding,
    /// The last counter gives its zero bits.
    LastGrinding,
    /// The claimed last challenge is the hashed one.
    Challenge,
    /// No byte of packed trits is past 242.
    TritBytes,
    /// Zeros fill the last byte of packed trits.
    TritPadding,
    /// Zeros fill the last byte of packed bits.
    BitPadding,
    /// A signature's masked value is right: `A·x ⊕ π(s) = z`.
    BitsRow,
    /// `B·(z + (1 − 2z) ⊙ π(t))` is the key, or the selected one.
    KeyRow,
    /// A ring's selector sums to one: `Σ e_j = 1`.
    SelectorRow,
    /// Its masked sum is the published one: `Σ e_j r_j + a = d`.
    MaskedSumRow,
    /// It selects only one member: `c − 2d·a − Σ e_j r_j² = −d²`.
    SquareRow,
    /// A token's s is a preimage of its target: `T*(s) = h + r`.
    Equation,
    /// That equation has its h.
    HashedTarget,
    /// The holder's key has signed the showing.
    HolderSignature,
    /// A Privacy Pass token has no context.
    EmptyContext,
    /// The parties' messages are the committed ones, and so add up to the key.
    Output,
    /// What they add up to is the key, and not zero.
    OutputIsKey,
    /// A keyed hash's input leads to its checkpoint.
    Checkpoint,
    /// In the wide layout, its input leads to the committed state after one round.
    FirstRound,
    /// A request's target, or that of a spend's change, is the hash's output.
    Target,
    /// So is the holder id.
    HolderId,
    /// So is the pseudonym or the rate tag.
    Tag,
    /// An attribute has the value that is disclosed.
    Disclosure,
    /// An attribute has the value that the policy asks for.
    Equality,
    /// A sum starts with no carry.
    FirstCarry,
    /// Each later carry follows from the place before.
    Carry,
    /// A sum ends with no carry.
    Overflow,
    /// Each selected member of a set is the value.
    Member,
    /// An odd number of members is selected.
    Selector,
    /// A spend pays something.
    PositiveAmount,
    /// No digit of a linkable ring's selector has two bits.
    OneBit,
    /// The first half of the signer's public key is the selected member's.
    FirstHalf,
    /// So is the second half.
    SecondHalf,
    /// A tag has all its bytes.
    TagLength,
    /// A caller that gives a scope gets no unlinkable signature accepted.
    Linkable,
}

impl Flaw {
    /// Whether transcripts take the field with this label.
    pub fn binds(self, label: &str) -> bool {
        !matches!(self, Self::Unbound(dropped) if dropped == label)
    }

    /// Whether a check is left out.
    pub fn skips(self, check: Check) -> bool {
        matches!(self, Self::Unchecked(skipped) if skipped.contains(&check))
    }

    /// `None` if a check is made and does not hold.
    pub fn require(self, check: Check, holds: bool) -> Option<()> {
        (holds || self.skips(check)).then_some(())
    }
}
