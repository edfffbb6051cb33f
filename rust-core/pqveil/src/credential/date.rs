//! Calendar days.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A day of the Gregorian calendar, in the years 1 to 9999. As text, it is like `2008-02-29`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    /// The days since the first of January in the year 1.
    pub(super) number: u32,
}

/// From the first of March in the year 0 to the day that has the number zero.
const EPOCH: u32 = 306;
/// The number of the last day of the year 9999.
const LAST: u32 = 3_652_058;

impl Date {
    /// It refuses a day that does not exist. Months and days count from 1.
    pub fn new(year: u16, month: u8, day: u8) -> Result<Self> {
        // Years that start in March end with their leap day.
        let months = (12 * u32::from(year) + u32::from(month)).saturating_sub(3);
        let (years, month_of_year) = (months / 12, months % 12);
        let days =
            1461 * years / 4 - years / 100 + years / 400 + (153 * month_of_year + 2) / 5 + u32::from(day);
        let date = days.checked_sub(EPOCH + 1).and_then(Self::from_number);
        date.filter(|date| date.parts() == (year, month, day)).ok_or_else(not_a_date)
    }

    /// The year, the month and the day.
    pub fn parts(self) -> (u16, u8, u8) {
        let quarters = 4 * (self.number + EPOCH) + 3;
        let (centuries, quarters) = (quarters / 146_097, (quarters % 146_097) | 3);
        let (years, fifths) = (quarters / 1461, 5 * (quarters % 1461 / 4) + 2);
        let months = 12 * (100 * centuries + years) + fifths / 153 + 2;
        ((months / 12) as u16, (months % 12 + 1) as u8, (fifths % 153 / 5 + 1) as u8)
    }

    pub(super) fn from_number(number: u32) -> Option<Self> {
        (number <= LAST).then_some(Self { number })
    }
}

fn not_a_date() -> Error {
    Error::invalid("A date must be a real day of the years 1 to 9999, like 2008-02-29.")
}

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = || {
            Some((text.get(..4)?.parse().ok()?, text.get(5..7)?.parse().ok()?, text.get(8..)?.parse().ok()?))
        };
        let (year, month, day) = parts().ok_or_else(not_a_date)?;
        Some(Self::new(year, month, day)?).filter(|date| date.to_string() == text).ok_or_else(not_a_date)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
