//! Where a new workspace takes our libraries from: the place that this program came from.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result};
use aoc_output::UsageError;
use aoc_solve::files;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use shell_words::quote;
use toml_edit::{DocumentMut, InlineTable};

const PACKAGE: &str = env!("CARGO_PKG_NAME");

#[derive(Debug, PartialEq)]
pub enum Source {
    Git {
        url: String,
        /// The `branch`, `tag` or `rev` that was asked for.
        reference: Option<(String, String)>,
        had_password: bool,
    },
    /// The `crates` folder of a checkout.
    Checkout(PathBuf),
    /// Released versions: from crates.io, unless the index of another registry is given.
    Registry(Option<String>),
}

impl Source {
    pub fn typed(text: &str) -> Result<Self> {
        let source = if text.contains("://") {
            Some(Self::git(text))
        } else {
            Self::checkout(text.as_ref())
        };
        source.with_context(|| {
            UsageError(format!(
                "--source: expected a Git URL with `://`, or a checkout of {PACKAGE}, found {text}"
            ))
        })
    }

    /// Cargo lists what it has installed beside the `bin` folder. A program that is not listed has
    /// been built in a checkout, or else is a release.
    pub fn of_this_program() -> Result<Self> {
        let program = env::current_exe()?.canonicalize()?;
        let list = program.ancestors().nth(2).unwrap_or(&program).join(".crates.toml");
        let list: DocumentMut = files::read_text(&list).unwrap_or_default().parse()?;
        let mut entries = list.get("v1").and_then(|table| table.as_table()).into_iter().flatten();
        if let Some((entry, _)) =
            entries.find(|(entry, _)| entry.split(' ').next() == Some(PACKAGE))
        {
            return Self::listed(entry)
                .with_context(|| format!("{entry} is gone, so give `--source URL|PATH`"));
        }
        let run_by_cargo = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let mut folders = run_by_cargo.iter().chain([&program]).flat_map(|path| path.ancestors());
        Ok(folders.find_map(Self::checkout).unwrap_or(Self::Registry(None)))
    }

    /// From an entry such as `cargo-december 0.1.0 (git+URL#COMMIT)`.
    fn listed(entry: &str) -> Option<Self> {
        let source = entry.split_once(" (")?.1.strip_suffix(')')?;
        match source.split_once('+')? {
            ("git", url) => Some(Self::git(url)),
            ("path", url) => {
                let start = if cfg!(windows) { "file:///" } else { "file://" };
                let folder = PathBuf::from(decoded(url.trim_start_matches(start)));
                // Cargo puts this file in a package.
                let release =
                    folder.join("Cargo.toml.orig").exists().then_some(Self::Registry(None));
                release.or_else(|| Self::checkout(folder.ancestors().nth(2)?))
            }
            (_, index) if index.ends_with("/crates.io-index") => Some(Self::Registry(None)),
            _ => Some(Self::Registry(Some(source.trim_start_matches("registry+").to_owned()))),
        }
    }

    fn git(given: &str) -> Self {
        let whole = given.split('#').next().unwrap_or(given);
        let (address, query) = whole.split_once('?').unwrap_or((whole, ""));
        let reference =
            query.split_once('=').filter(|(key, _)| ["branch", "tag", "rev"].contains(key));
        // The address goes into files that are committed, so a password must not.
        let url = match address.splitn(4, '/').collect_tuple() {
            Some((scheme @ ("http:" | "https:"), _, host, path)) => {
                format!("{scheme}//{}/{path}", host.rsplit('@').next().unwrap_or(host))
            }
            _ => address.to_owned(),
        };
        let reference = reference.map(|(key, value)| (key.to_owned(), decoded(value)));
        Self::Git { had_password: url != address, url, reference }
    }

    fn checkout(root: &Path) -> Option<Self> {
        let crates = dunce::canonicalize(root.join("crates")).ok()?;
        crates.join(PACKAGE).exists().then_some(Self::Checkout(crates))
    }

    /// Whether another machine can fetch it, with no key or password.
    pub fn is_public(&self) -> bool {
        match self {
            Self::Git { url, had_password, .. } => url.starts_with("https:") && !had_password,
            _ => *self == Self::Registry(None),
        }
    }

    /// The keys of a dependency on `package`.
    fn keys(&self, package: &str) -> Vec<(&str, String)> {
        match self {
            Self::Git { url, reference, .. } => {
                let reference = reference.iter().map(|(key, value)| (&**key, value.clone()));
                [("git", url.clone())].into_iter().chain(reference).collect()
            }
            Self::Checkout(crates) => vec![("path", crates.join(package).display().to_string())],
            Self::Registry(index) => {
                let index = index.clone().map(|index| ("registry-index", index));
                [("version", env!("CARGO_PKG_VERSION").to_owned())]
                    .into_iter()
                    .chain(index)
                    .collect()
            }
        }
    }

    /// The lines for `[workspace.dependencies]`.
    pub fn libraries(&self) -> String {
        let line = |name| {
            let mut dependency = InlineTable::from_iter(self.keys(name));
            if name == "aoc-harness" {
                dependency.insert("default-features", false.into());
            }
            format!("{name} = {dependency}")
        };
        ["aoc-build", "aoc-common", "aoc-harness"].map(line).join("\n")
    }

    /// The command that installs the program from here. Its flags are named like a dependency's keys.
    pub fn install(&self) -> String {
        let keys = self.keys(PACKAGE).into_iter().filter(|(key, _)| *key != "version");
        let flags = keys.map(|(key, value)| {
            format!(" --{} {}", key.trim_start_matches("registry-"), quote(&value))
        });
        format!("cargo install --locked{} {PACKAGE}", flags.format(""))
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Git { url, .. } | Self::Registry(Some(url)) => url.fmt(f),
            Self::Checkout(folder) => folder.display().fmt(f),
            Self::Registry(None) => f.write_str("crates.io"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(source: &str) -> Source {
        Source::listed(&format!("cargo-december 0.1.0 ({source})")).unwrap()
    }

    #[test]
    fn a_git_source_keeps_its_branch_and_loses_its_commit_and_its_password() {
        let source = listed("git+https://me:pw@host.example/aoc?branch=a%2Fb#12ab");
        let library = r#"aoc-build = { git = "https://host.example/aoc", branch = "a/b" }"#;
        assert_eq!(source.libraries().lines().next(), Some(library));
        assert_eq!(
            source.install(),
            "cargo install --locked --git https://host.example/aoc --branch a/b cargo-december"
        );
    }

    #[test]
    fn a_release_depends_on_released_versions_from_its_own_registry() {
        let usual = listed("registry+https://host.example/crates.io-index");
        assert!(usual.libraries().starts_with(r#"aoc-build = { version = "0."#));
        assert_eq!(usual.install(), "cargo install --locked cargo-december");
        let other = listed("sparse+https://host.example/");
        assert!(other.libraries().contains(r#"registry-index = "sparse+https://host.example/""#));
        assert!(other.install().contains(" --index sparse+https://host.example/ "));
    }

    #[test]
    fn only_what_needs_no_key_is_public() {
        for source in [
            "git+https://host.example/aoc?tag=v1#12ab",
            "registry+https://host.example/crates.io-index",
        ] {
            assert!(listed(source).is_public(), "{source}");
        }
        for url in ["ssh://git@host.example/aoc", "https://me:pw@host.example/aoc", "file:///aoc"] {
            assert!(!listed(&format!("git+{url}")).is_public(), "{url}");
        }
    }
}
