//! The JSON that passes from a day's binary to `cargo december`.
//!
//! `--list --json` prints a [`Listing`], and `--json` a [`Report`] with a [`Record`] for each run.
//!
//! `bench --against` reads these from the binaries of other revisions, older or newer. So a key is
//! only ever added, with a default; an unknown key is passed over; and an unknown status is read as
//! [`Status::Unknown`].
//!
//! ```
//! use aoc_records::{Record, Report, Status};
//!
//! let json = r#"{"format": 1, "results": [{"year": 2018, "day": 9, "part": 1,
//!     "solver": "default", "status": "melted", "message": "too hot", "degrees": 451}]}"#;
//! let report: Report<Record> = serde_json::from_str(json)?;
//!
//! assert_eq!(report.results[0].status, Status::Unknown);
//! assert_eq!(report.results[0].explain(), "part 1, default: unknown: too hot");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod check;
mod judge;
mod listing;
mod record;

pub use judge::{Hint, Judgement, Known, Refused, excerpt, is_drawing, is_number};
pub use listing::{Entry, Listing, is_all};
pub use record::{Cause, FORMAT, Measured, Record, Report, Status};
