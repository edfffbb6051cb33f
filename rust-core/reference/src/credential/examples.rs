//! Three issuers and what one holder has from them. Each schema fills its layout to the last bit.

use super::{
    BALANCE_FAST, Conditions, HolderSecret, Holding, IssuerKey, Policy, Schema, Tag, Type, UOV_FAST, Value,
};

/// The issuers' name.
pub const ISSUER: &str = "id.example";
/// The holder's secret.
pub const SECRET: HolderSecret = HolderSecret { seed: [2; 32], issuer: ISSUER };
/// What every proof is for.
pub const CONTEXT: &[u8] = b"https://shop.example";
/// The randomness of every proof.
pub const RANDOMNESS: [u8; 32] = [4; 32];
/// What the balance holds.
pub const HELD: u32 = 1000;
/// A pseudonym.
pub const PSEUDONYM: Tag = Tag::Pseudonym { scope: "shop.example" };
/// Ten showings a day.
pub const RATE: Tag = Tag::Rate { scope: "shop.example", epoch: "2026-12-29", limit: 10 };

/// The positions of the narrow schema's attributes.
pub(super) const MEMBER: usize = 0;
pub(super) const TIER: usize = 1;
pub(super) const BORN: usize = 2;
pub(super) const COUNTRY: usize = 3;
const STUDENT: usize = 4;
const CITY: usize = 5;
/// The holder's day of birth.
pub(super) const BIRTHDAY: u32 = 730_000;

/// An issuer, and what it has issued.
#[expect(missing_docs, reason = "the names say it all")]
pub struct Example {
    pub issuer: IssuerKey,
    pub holding: Holding,
    /// It has no tag, and the holding meets it.
    pub policy: Policy,
}

impl Example {
    /// 248 bits of every type, and a policy with every condition.
    pub fn narrow() -> Self {
        let schema = Schema(vec![
            ("member", Type::Integer(128)),
            ("tier", Type::Integer(6)),
            ("born", Type::Date),
            ("country", Type::Enumeration(&["AT", "BE", "DE", "ES", "FR", "IT", "NL", "PL"])),
            ("student", Type::Boolean),
            ("city", Type::String(11)),
        ]);
        let values =
            vec![(1..=16).collect(), vec![37], date(BIRTHDAY), vec![7], vec![1], "Düsseldorf".into()];
        let mut policy = Policy::empty(&schema);
        let conditions = &mut policy.conditions;
        for disclosed in [MEMBER, TIER, CITY] {
            conditions[disclosed].is_disclosed = true;
        }
        conditions[BORN].at_least = Some(date(BIRTHDAY - 5000));
        conditions[BORN].at_most = Some(date(BIRTHDAY));
        conditions[COUNTRY].one_of = vec![vec![1], vec![4], vec![7]];
        conditions[STUDENT].equals = Some(vec![1]);
        Self::new(IssuerKey::new(UOV_FAST, ISSUER, schema, &[1; 32]), SECRET.credential(values), policy)
    }

    /// 824 bits, and a set whose members take several constraints each.
    pub fn wide() -> Self {
        let schema =
            Schema(vec![("born", Type::Date), ("tier", Type::Integer(2)), ("motto", Type::String(100))]);
        let values = vec![date(BIRTHDAY), vec![3], vec![b'm'; 100]];
        let conditions = vec![
            Conditions { at_most: Some(date(BIRTHDAY + 1)), ..Conditions::default() },
            Conditions { is_disclosed: true, ..Conditions::default() },
            Conditions { one_of: vec![vec![b'a'; 100], vec![b'm'; 100]], ..Conditions::default() },
        ];
        let issuer = IssuerKey::new(UOV_FAST, ISSUER, schema, &[1; 32]);
        Self::new(issuer, SECRET.credential(values), Policy { conditions, tag: None })
    }

    /// A balance with 88 bits of attributes.
    pub fn balance() -> Self {
        let schema = Schema(vec![("expires", Type::Date), ("plan", Type::Integer(66))]);
        let values = vec![date(740_000), vec![9, 8, 7, 6, 5, 4, 3, 2, 3]];
        let conditions = vec![
            Conditions { at_least: Some(date(739_000)), ..Conditions::default() },
            Conditions { is_disclosed: true, ..Conditions::default() },
        ];
        let issuer = IssuerKey::new(BALANCE_FAST, ISSUER, schema, &[1; 32]);
        Self::new(issuer, Holding::balance(HELD, values, &RANDOMNESS), Policy { conditions, tag: None })
    }

    /// Issues the `pending` holding.
    pub fn new(issuer: IssuerKey, pending: Holding, policy: Policy) -> Self {
        Self { holding: pending.issued(&issuer), issuer, policy }
    }

    /// Its policy, with a `tag`.
    pub fn tagged(&self, tag: Tag) -> Policy {
        Policy { tag: Some(tag), ..self.policy.clone() }
    }
}

/// The value of a date.
pub(super) fn date(days: u32) -> Value {
    days.to_le_bytes()[..3].to_vec()
}
