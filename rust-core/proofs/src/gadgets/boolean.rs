//! Any Boolean circuit, in degree 2, as in the circuit protocol of *QuickSilver*. Its trace is the result of each AND gate.

use core::ops::{BitXor, BitXorAssign};

use pqveil_primitives::boolean::{self, Circuit, Gates};
use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, bit_mask};

use crate::constraints::{Bits, Constraints, Element, View};

/// The wires of a circuit's output.
pub fn constrain<F: BinaryField>(
    cs: &mut Constraints<F>,
    name: &'static str,
    circuit: &impl Circuit,
    input: &Bits<F>,
) -> Bits<F> {
    assert!(input.length() == 8 * circuit.input_bytes(), "lengths");
    let (gates, group) = (circuit.and_gates(), F::LEVEL.bits());
    let results = cs.witness(gates, || boolean::run(circuit, &input.packed()).trace);

    let mut operands = [0; 2].map(|_| Secret::zeroed(results.values().len()));
    let mut values = Secret::zeroed(0);
    if cs.has_values() {
        values = replay(circuit, 1, [input.values(), results.values()], group, &mut |start, pair| {
            operands
                .iter_mut()
                .zip(pair)
                .for_each(|(all, some)| all[start..][..some.len()].copy_from_slice(some));
        });
    }

    // The keys of a whole large circuit's operands would double the prover's memory, so they pass a group at a time.
    let one = cs.key_of_one();
    let mut assert_group = |start: usize, [a, b]: [&[F]; 2]| {
        let range = start..gates.min(start + group);
        let values = [&operands[0], &operands[1], results.values()]
            .map(|all| all.get(range.clone()).unwrap_or_default());
        let keys = [a, b, results.keys().get(range).unwrap_or_default()];
        cs.assert_zero(name, &errors(cs.view(), values, keys));
    };
    let mut keys = Secret::zeroed(0);
    match one {
        Some(one) => keys = replay(circuit, one, [input.keys(), results.keys()], group, &mut assert_group),
        None => (0..gates).step_by(group).for_each(|start| assert_group(start, [&[]; 2])),
    }
    cs.bits_from_parts(8 * circuit.output_bytes(), values, keys)
}

/// `Σ xⁱ·(a_i·b_i + c_i)` over at most λ gates, which is zero only if each is right.
fn errors<F: BinaryField>(view: View<F>, [a, b, c]: [&[u8]; 3], [ka, kb, kc]: [&[F]; 3]) -> Element<F> {
    let combine =
        |term: &dyn Fn(usize) -> F| (0..kc.len()).rev().fold(F::default(), |sum, i| sum.times_x(1) ^ term(i));
    let value = F::from_bytes(&bits::pack(&Secret::from_fn(c.len(), |i| a[i] & b[i] ^ c[i])));
    let products = combine(&|i| ka[i] * kb[i]);
    match view {
        View::Count | View::Values => Element::from_terms(2, &[value]),
        View::Polynomials => {
            let mixed =
                combine(&|i| ka[i].masked(bit_mask(&b[i..], 0)) ^ kb[i].masked(bit_mask(&a[i..], 0)) ^ kc[i]);
            Element::from_terms(2, &[value, mixed, products])
        }
        View::Point { y, .. } => Element::from_terms(2, &[((products * y) ^ F::combine_bits(kc)) * y]),
    }
}

/// Is given the number of a group's first AND gate, and the group's two lists of operands.
type OnGroup<'a, W> = &'a mut dyn FnMut(usize, [&[W]; 2]);

/// Runs a circuit whose AND gates give the committed `results`, and reports their operands in groups.
fn replay<W: Copy + Default + BitXor<Output = W> + BitXorAssign>(
    circuit: &impl Circuit,
    one: W,
    [input, results]: [&[W]; 2],
    group: usize,
    on_group: OnGroup<W>,
) -> Secret<W> {
    let operands = [0; 2].map(|_| Secret::zeroed(group));
    circuit.evaluate(&mut Replay { one, results, operands, start: 0, count: 0, on_group }, input)
}

struct Replay<'a, 'b, W: Copy + Default> {
    one: W,
    results: &'a [W],
    /// Those of the `count` gates from `start` on.
    operands: [Secret<W>; 2],
    start: usize,
    count: usize,
    on_group: OnGroup<'b, W>,
}

impl<W: Copy + Default + BitXor<Output = W> + BitXorAssign> Gates for Replay<'_, '_, W> {
    type Wire = W;

    #[inline(always)]
    fn one(&self) -> W {
        self.one
    }

    #[inline(always)]
    fn and(&mut self, a: W, b: W) -> W {
        let ([left, right], gate) = (&mut self.operands, self.start + self.count);
        (left[self.count], right[self.count]) = (a, b);
        self.count += 1;
        if self.count == left.len() || gate + 1 == self.results.len() {
            (self.on_group)(self.start, [&left[..self.count], &right[..self.count]]);
            (self.start, self.count) = (gate + 1, 0);
        }
        self.results[gate]
    }
}
