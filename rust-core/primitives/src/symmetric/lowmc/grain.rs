//! The stream that LowMC's constants come from: Grain's 80-bit register, self-shrunk.

const TAPS: [usize; 6] = [0, 13, 23, 38, 51, 62];
const REGISTER: usize = 80;
const DISCARDED_BITS: usize = 160;
/// Words of register output that are made at a time.
const BATCH: usize = 1024;
/// The first bit of each pair, which says whether the second is kept.
const SELECTORS: u64 = 0x5555_5555_5555_5555;

/// For each byte of register output, the bits that are kept, earliest highest, and how many they are.
const SHRUNK: [(u8, u8); 256] = {
    let mut table = [(0, 0); 256];
    let mut step = 0;
    while step < 4 * 256 {
        let (byte, pair) = (step / 4, (step / 4) >> (2 * (step % 4)));
        if pair & 1 == 1 {
            table[byte] = (table[byte].0 << 1 | (pair >> 1 & 1) as u8, table[byte].1 + 1);
        }
        step += 1;
    }
    table
};

pub struct Grain {
    /// Register output. The feedback polynomial's 64th power has the same taps, so whole words obey its rule too.
    words: Vec<u64>,
    next: usize,
    /// The low `pending` bits are kept and not yet read.
    kept: u64,
    pending: usize,
}

impl Grain {
    pub fn new() -> Self {
        let mut register = (1_u128 << REGISTER) - 1;
        // The last tap is 18 bits from the end, so 16 outputs do not depend on each other.
        let mut sixteen_bits = || {
            let output = TAPS.iter().fold(0, |sum, &tap| sum ^ (register >> tap)) & 0xffff;
            register = register >> 16 | output << (REGISTER - 16);
            output as u64
        };
        (0..DISCARDED_BITS / 16).for_each(|_| _ = sixteen_bits());
        let mut words = vec![0; BATCH + REGISTER];
        words[BATCH..].fill_with(|| (0..4).fold(0, |word, i| word | sixteen_bits() << (16 * i)));
        Self { words, next: BATCH, kept: 0, pending: 0 }
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        if self.next == BATCH + REGISTER {
            self.refill();
        }
        self.next += 1;
        self.words[self.next - 1]
    }

    fn refill(&mut self) {
        let words = &mut self.words[..BATCH + REGISTER];
        words.copy_within(BATCH.., 0);
        for i in 0..BATCH {
            words[i + REGISTER] = TAPS.iter().fold(0, |sum, &tap| sum ^ words[i + tap]);
        }
        self.next = REGISTER;
    }

    #[inline(always)]
    fn shrink(&mut self, word: u64) {
        for byte in word.to_le_bytes() {
            let (bits, count) = SHRUNK[usize::from(byte)];
            self.kept = self.kept << count | u64::from(bits);
            self.pending += usize::from(count);
        }
    }

    /// The next `length` bytes, a multiple of four, each with its earliest bit highest.
    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        for chunk in bytes.as_chunks_mut().0 {
            while self.pending < 32 {
                let word = self.word();
                self.shrink(word);
            }
            self.pending -= 32;
            *chunk = ((self.kept >> self.pending) as u32).to_be_bytes();
        }
        bytes
    }

    /// Passes over some bits. It only counts them, which is many times faster than reading them.
    pub fn skip(&mut self, mut bits: usize) {
        while bits > self.pending {
            bits -= core::mem::take(&mut self.pending);
            let word = self.word();
            match (word & SELECTORS).count_ones() as usize {
                count if count <= bits => bits -= count,
                _ => self.shrink(word),
            }
        }
        self.pending -= bits;
    }
}
