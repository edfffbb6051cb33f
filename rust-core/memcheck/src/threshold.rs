//! Three parties and a fourth that they add, from their set-up on. Their messages stay marked, since two parties' views give the master key away.

use pqveil_primitives::codec::fields;
use pqveil_schemes::threshold::{self, Change, Holdings, Indices, Members, Operation, Request};

use crate::marks::{is_marked, public, publish, secret, unmarked};
use crate::parties;

type Shares = [Option<Vec<u8>>; 4];

/// Runs a request among the first `N` parties.
fn play<const N: usize>(shares: &mut Shares, request: impl Fn(Members) -> Request) -> [Vec<u8>; N] {
    let machines = core::array::from_fn(|party| {
        let holdings = Holdings::open(party as u8, shares[party].as_deref()).unwrap();
        threshold::start(holdings, request(Members::unnamed(N as u8)), &secret())
    });
    let ends: [_; N] = parties::run(machines, <[u8]>::to_vec);
    for (share, end) in shares.iter_mut().zip(&ends) {
        *share = end.stored.clone().or(share.take());
        assert!(is_marked(share.as_ref().unwrap()));
    }
    ends.map(|end| end.result)
}

fn request(shares: &mut Shares, operation: Operation, users: &[&[u8]], digests: &[[u8; 32]]) -> [Vec<u8>; 3] {
    play(shares, |parties| Request::new(operation, parties, users, digests).unwrap())
}

fn change<const N: usize>(shares: &mut Shares, operation: Operation, newcomers: Indices) {
    let old = Holdings::open(0, shares[0].as_deref()).unwrap().current.unwrap();
    let (key_id, epoch) = (old.key_id().try_into().unwrap(), old.number());
    play::<N>(shares, |members| {
        Request::change(operation, members, Change { key_id, epoch, newcomers, trusts_survivors: false })
            .unwrap()
    });
}

pub fn run(operation: &str) {
    let mut shares = Shares::default();
    request(&mut shares, Operation::Setup, &[], &[]);
    request(&mut shares, Operation::Refresh, &[], &[]);
    change::<4>(&mut shares, Operation::Add, Indices(0b1000));
    if operation == "change" {
        shares[1] = None;
        change::<4>(&mut shares, Operation::Rebuild, Indices(0b10));
        change::<3>(&mut shares, Operation::Remove, Indices(0));
    } else if operation == "sign" {
        // Each party verifies the signature itself.
        let [a, b, c] = request(&mut shares, Operation::Sign, &[b"user"], &[public()]);
        assert!(!a.is_empty() && a == b && b == c);
    } else {
        let results = request(&mut shares, Operation::Export, &[b"user"], &[]);
        let exported = results.each_ref().map(|result| fields::split::<2>(result)[1]);
        let (secret_key, public_key) = threshold::combine(&exported).unwrap();
        assert_eq!(publish(&secret_key).len(), 32);
        assert_eq!(public_key, unmarked(fields::split::<1>(&results[0])[0]));
    }
}
