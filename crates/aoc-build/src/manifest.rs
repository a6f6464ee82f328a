//! Reads what a build script needs from Cargo.toml, and is not told by Cargo.

use std::collections::BTreeMap;
use std::path::PathBuf;

use toml_span::Value;

use crate::script::Result;

#[derive(Debug, PartialEq)]
pub struct Manifest {
    pub package: String,
    /// What Rust code calls the library.
    pub library: String,
    /// The library's first file, from the package's folder.
    pub root: PathBuf,
    /// The days whose solvers were written for lines that end in `\r\n`, each with the text that
    /// they expect after the last line.
    pub crlf: BTreeMap<u8, String>,
    pub is_imported: bool,
    /// Whether plain solvers get their input with a line end after its last line.
    pub has_final_newline: bool,
    pub year: Option<u16>,
    pub day: Option<u8>,
}

impl Manifest {
    pub fn parse(package: &str, text: &str) -> Result<Self> {
        let document = toml_span::parse(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("Cargo.toml: {error}"))?;
        let get =
            |keys: &str| keys.split('.').try_fold(&document, |it, key| it.as_table()?.get(key));
        let setting = |key| get(&format!("package.metadata.aoc.{key}"));
        let is_set = |key| setting(key).and_then(Value::as_bool) == Some(true);
        let number = |key| setting(key).and_then(Value::as_integer);
        let crlf = setting("crlf").map_or(Some(BTreeMap::new()), read_crlf);
        Ok(Self {
            package: package.to_owned(),
            library: get("lib.name").and_then(Value::as_str).unwrap_or(package).replace('-', "_"),
            root: get("lib.path").and_then(Value::as_str).unwrap_or("src/lib.rs").into(),
            is_imported: is_set("imported"),
            has_final_newline: is_set("final-newline"),
            year: number("year").and_then(|year| year.try_into().ok()),
            day: number("day").and_then(|day| day.try_into().ok()),
            crlf: crlf
                .ok_or(r#"Cargo.toml: expected `crlf = { day4 = "\r", day6 = "" }` or such"#)?,
        })
    }
}

fn read_crlf(days: &Value) -> Option<BTreeMap<u8, String>> {
    let days = days.as_table()?.iter();
    let days = days.map(|(day, tail)| {
        Some((day.name.strip_prefix("day")?.parse().ok()?, tail.as_str()?.into()))
    });
    days.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_may_name_and_place_the_library() {
        for (text, library, root) in [
            ("[[bin]]\nname = 'other'\npath = 'other.rs'", "my_days", "src/lib.rs"),
            ("[lib]\nname = 'days'", "days", "src/lib.rs"),
            ("lib = { path = \"code/all.rs\" }", "my_days", "code/all.rs"),
        ] {
            let manifest = Manifest::parse("my-days", text).unwrap();
            assert_eq!((&*manifest.library, manifest.root), (library, root.into()));
        }
    }

    #[test]
    fn a_list_of_crlf_days_is_read_or_refused() {
        let parse = |days| Manifest::parse("days", &format!("package.metadata.aoc.crlf = {days}"));
        assert_eq!(parse(r#"{ day4 = "\r" }"#).unwrap().crlf, [(4, "\r".to_owned())].into());
        assert!(parse("[4]").is_err() && parse("{ day4 = true }").is_err());
    }
}
