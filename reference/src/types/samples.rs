//! Values with which to try moving and combining a type.

use super::Scalar;

impl Scalar {
    /// Random bits made into a value that every device moves unchanged: no NaN or subnormal.
    pub fn ordinary(self, random: u64) -> u64 {
        let bits = random & self.mask();
        if self.is_float() && [0, self.infinity()].contains(&(bits & self.infinity())) {
            bits ^ 1 << (self.precision() - 1)
        } else {
            bits
        }
    }

    /// The values at which signs and carries go wrong.
    pub fn special_values(self) -> Vec<u64> {
        let (sign, half) = (self.top_bit(), 1 << (self.bits() / 2));
        let own = if self.is_float() {
            vec![sign, self.infinity(), sign | self.infinity(), self.infinity() | self.quiet_bit()]
        } else {
            vec![sign - 1, sign, sign + 1, half / 2, half - 1, half]
        };
        [0, 1, -1, 2, -2].map(|number| self.from_whole(number)).into_iter().chain(own).collect()
    }
}
