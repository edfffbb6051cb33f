//! Threshold keys: stored shares, exported shares, and the messages of every operation.
#![no_main]

use pqveil_fuzz::checksums::reseal;
use pqveil_fuzz::machines::{View, record};
use pqveil_fuzz::{Parser, accepted};
use pqveil_primitives::codec::fields;
use pqveil_schemes::blocks::machine::Machine;
use pqveil_schemes::threshold::{self, Change, Holdings, Indices, Members, Operation, Request};

pqveil_fuzz::target!(parsers);

fn parsers() -> Vec<Parser> {
    let mut parsers = Vec::new();
    let mut shares: [Option<Vec<u8>>; 4] = Default::default();
    for operation in
        [Operation::Setup, Operation::Refresh, Operation::PublicKey, Operation::Sign, Operation::Export]
    {
        let views: [View; 3] = record(|party| start(operation, party, shares[party].as_deref()));
        // Every message costs a whole replay, so the parties take turns, an operation each.
        let party = operation as usize % 3;
        let (share, honest) = (shares[party].clone(), views[party].result.clone());
        parsers.push(views[party].parser(
            &format!("{operation:?}"),
            move || start(operation, party, share.as_deref()),
            // Whatever a peer sends, a party must abort or end as it would have.
            move |result| assert_eq!(result, honest),
        ));
        for (share, view) in shares.iter_mut().zip(&views) {
            *share = view.stored.clone().or(share.take());
        }
        if operation == Operation::Export {
            parsers.push(exported_share(views.map(|view| fields::split::<2>(&view.result)[1].to_vec())));
        }
    }
    parsers.extend(change::<3>(Operation::Rebuild, 0b10, &mut shares));
    parsers.extend(change::<4>(Operation::Add, 0b1000, &mut shares));
    parsers.extend(change::<3>(Operation::Remove, 0, &mut shares));
    parsers.push(stored_share(shares[0].as_ref().unwrap()));
    parsers
}

/// The messages that parties 1 and `N` − 1 get in a change. Where there is a newcomer, it is one of the two.
fn change<const N: usize>(
    operation: Operation,
    newcomers: u8,
    shares: &mut [Option<Vec<u8>>; 4],
) -> [Parser; 2] {
    let before = shares.clone();
    let start = move |party: usize| {
        let old = Holdings::open(0, before[0].as_deref()).unwrap().current.unwrap();
        let (key_id, newcomers) = (old.key_id().try_into().unwrap(), Indices(newcomers));
        let change = Change { key_id, epoch: old.number(), newcomers, trusts_survivors: false };
        let request = Request::change(operation, Members::unnamed(N as u8), change).unwrap();
        let holdings = Holdings::open(party as u8, before[party].as_deref()).unwrap();
        threshold::start(holdings, request, &[operation as u8; 32])
    };
    let views: [View; N] = record(&start);
    for (share, view) in shares.iter_mut().zip(&views) {
        share.clone_from(&view.stored);
    }
    [1, N - 1].map(|party| {
        let start = start.clone();
        let name = format!("{operation:?} at party {party}");
        views[party].parser(&name, move || start(party), |result| assert!(result.is_empty()))
    })
}

fn start(operation: Operation, party: usize, share: Option<&[u8]>) -> Machine {
    let is_for_user = !matches!(operation, Operation::Setup | Operation::Refresh);
    let users: &[&[u8]] = if is_for_user { &[b"user"] } else { &[] };
    let digests: &[[u8; 32]] = if operation == Operation::Sign { &[[1; 32]] } else { &[] };
    let mut randomness = [party as u8; 32];
    randomness[0] = operation as u8;
    let request = Request::new(operation, Members::unnamed(3), users, digests).unwrap();
    threshold::start(Holdings::open(party as u8, share).unwrap(), request, &randomness)
}

/// A share that opens must also start a request, and be no other party's.
fn stored_share(honest: &[u8]) -> Parser {
    Parser::new("stored share", [honest], |share| {
        accepted(Holdings::open(0, Some(share)))?;
        assert!(Holdings::open(1, Some(share)).is_err());
        accepted(start(Operation::PublicKey, 0, Some(share)).step(&[]).map_err(|abort| abort.error));
        Some(())
    })
    .mended(reseal)
}

/// The other two shares fix every byte of the first.
fn exported_share([first, second, third]: [Vec<u8>; 3]) -> Parser {
    Parser::only("exported share", &first, move |share| {
        accepted(threshold::combine(&[share, &second, &third])).is_some()
    })
    .mended(reseal)
}
