//! Imports a project that was written for cargo-aoc, as one crate with its own crates inside it.

mod targets;
mod wiring;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_output::UsageError;
use toml_edit::{InlineTable, value};

use super::copy;
use super::draft::{Draft, Member};
use super::inputs::Inputs;
use super::manifest::{self, slashed};
use super::project::{self, Package, Project};
use super::report::Report;
use crate::cli::Import;
use crate::crates::members::Members;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// The workspace has its own, or the import writes them anew.
const REPLACED: [&str; 6] =
    ["Cargo.toml", "Cargo.lock", "rustfmt.toml", "clippy.toml", "target", "input"];

pub fn import(
    workspace: &Workspace,
    members: &Members,
    folder: &Path,
    args: &Import,
) -> Result<()> {
    let project = Project::find(folder)?;
    let solvers = project.packages.last().expect("a project has its crate of solvers");
    let name = args.name.as_ref().unwrap_or(&solvers.name);
    check_name(name)?;
    let is_taken = |name: &str| workspace.packages.iter().any(|package| package.name == name);
    ensure!(
        !is_taken(name) && !files::exists(&members.folder(name)),
        "there is a crate called {name} already; choose another name with `--name`"
    );
    // The other crates keep their names, unless those are taken.
    let member = |Package { name: old, folder, .. }: &Package| {
        let outside = Path::new("shared").join(old);
        let place = Path::new(name).join(folder.strip_prefix(&solvers.folder).unwrap_or(&outside));
        let name = match old {
            _ if *folder == solvers.folder => name.clone(),
            old if old == name || is_taken(old) => format!("{name}-{old}"),
            old => old.clone(),
        };
        Member { name, place }
    };
    let inputs =
        Inputs::read(&solvers.folder.join("input"), |path| !is_hidden(path))?.all_private();
    let draft =
        Draft::new(workspace, &project, project.packages.iter().map(member).collect(), inputs)?;

    let mut report = Report::default();
    report.title = format!("Imported {name} into {}.", files::shown(&members.folder(name)));
    for (package, member) in project.packages.iter().zip(&draft.members) {
        copy_files(&draft, package, member, &mut report)?;
        write_manifest(&draft, package, member, member.name == *name, &mut report)?;
    }
    let binary = wire_up(&draft, name, &files::shown(&solvers.folder), &mut report)?;
    draft.inputs.point_out_gaps(&mut report);
    draft.point_out_settings(&["profile"], &[".cargo/"], &mut report);

    aoc_output::note(format_args!("Checking that {name} compiles here"));
    match targets::try_out(&draft, name, &binary, &mut report)? {
        None => {}
        Some(_) if args.keep_broken => report.needs_hand(format!(
            "It does not compile, and `cargo check -p {name}` says why. The other days still run."
        )),
        Some(errors) => bail!(
            "{name} does not compile here, so nothing was imported.\n\n{errors}\n\n\
             Mend it and import it again, or add `--keep-broken` to mend it here."
        ),
    }
    draft.bring(members, &[name], name, &mut report)?;
    report.print()
}

fn check_name(name: &str) -> Result<(), UsageError> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
    if name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_plain) {
        return Ok(());
    }
    let rule = "letters, digits, `-` and `_` that starts with a letter";
    Err(UsageError(format!("expected a name of {rule}, found `{name}`")))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Copies the files of `package`, except for its manifest and the crates inside it.
fn copy_files(
    draft: &Draft,
    package: &Package,
    member: &Member,
    report: &mut Report,
) -> Result<()> {
    let (from, to, mut left_out) = (&package.folder, draft.folder(&member.place), Vec::new());
    let is_wanted = |path: &Path| {
        // A crate that is needed is copied in its own lock.
        if REPLACED.iter().any(|name| *path == from.join(name))
            || path.ends_with(".git")
            || draft.project.has(path)
        {
            return false;
        }
        let is_unwanted = ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|it| path.join(it).is_file())
            || is_hidden(path) && !path.ends_with(".gitignore")
            || path.with_extension("").ends_with("rust-toolchain")
            || path.is_file() && copy::is_named_like_a_secret(path);
        left_out.extend(is_unwanted.then(|| path.to_owned()));
        !is_unwanted
    };
    let private = copy::folder(from, &to, is_wanted, &draft.inputs, report)?;
    copy::ignore(&to, &[&["input".to_owned()], &private[..]].concat())?;
    report.ignored.extend(private);

    for path in left_out {
        if project::has_solvers(&path) {
            let other = files::shown(&path);
            report.needs_hand(format!("{other} has solvers of its own: import it by itself."));
        } else if path.ends_with(".git-crypt") {
            let warning = "What git-crypt hid there is not hidden here: look before you commit.";
            report.needs_hand(warning.into());
        }
        report.left_out.push(slashed(path.strip_prefix(from)?));
    }
    Ok(())
}

fn write_manifest(
    draft: &Draft,
    package: &Package,
    member: &Member,
    has_solvers: bool,
    report: &mut Report,
) -> Result<()> {
    let (old, new) = (&package.name, &member.name);
    let mut manifest = draft.manifest(package, member, report);
    manifest.remove("lints");
    for tool in ["lints.clippy", "lints.rustdoc"] {
        manifest::table(&mut manifest, tool)["all"] = value("allow");
    }
    manifest::table(&mut manifest, "package.metadata").remove("aoc");
    let settings = manifest::table(&mut manifest, "package");
    settings.entry("edition").or_insert(value("2015"));
    settings["publish"] = value(false);
    settings["name"] = value(new);

    if !has_solvers {
        let place = member.place.iter().skip(1).collect::<std::path::PathBuf>();
        report.crates.push(format!("{new} ({})", slashed(&place)));
    }
    if new != old && has_solvers {
        // `cargo aoc` takes the library to be named like the package.
        manifest::table(&mut manifest, "lib").remove("name");
        report.changed(format!("A test or a binary that names {old} has to say {new} now."));
    } else if new != old {
        manifest::table(&mut manifest, "lib").entry("name").or_insert(value(old.replace('-', "_")));
        report.changed(format!("The name {old} is taken, so that package is {new} here."));
    }
    files::write(&draft.folder(&member.place).join("Cargo.toml"), manifest.to_string())
}

/// Makes the crate `name` a crate of days, and gives the binary that the tasks are to run.
/// `original` is where the player knows its files to be.
fn wire_up(draft: &Draft, name: &str, original: &str, report: &mut Report) -> Result<String> {
    let folder = draft.folder(name);
    let as_known = |error: String| anyhow!(error.replace(&*folder.to_string_lossy(), original));
    let drafted = Workspace::around(draft.root()).map_err(|error| as_known(error.to_string()))?;
    let package =
        drafted.packages.iter().find(|it| it.name == name).context("expected the draft")?;
    let (library, binary) = manifest::edit(&folder.join("Cargo.toml"), |manifest| {
        wiring::add(package, manifest, report)
    })
    .with_context(|| original.to_owned())?;

    report.solvers = aoc_build::solvers_in(&library).map_err(|it| as_known(it.to_string()))?.len();
    let year = aoc_build::year_in(&library).context("expected a year")?;
    for day in aoc_build::days_in(&library) {
        report.dates.push(Date::new(year, day).map_err(|error| anyhow!("{original}: {error}"))?);
    }
    let tail = |&date: &Date| Some((format!("day{}", date.day()), draft.inputs.crlf_tail(date)?));
    let crlf = InlineTable::from_iter(report.dates.iter().filter_map(tail));
    if !crlf.is_empty() {
        report.changed(
            "Some inputs have Windows line ends. `crlf` in Cargo.toml lists their days, whose \
             solvers go on getting those."
                .into(),
        );
    }
    for member in &draft.members {
        manifest::edit(&draft.folder(&member.place).join("Cargo.toml"), |manifest| {
            let settings = manifest::table(manifest, "package.metadata.aoc");
            settings["year"] = value(i64::from(year));
            settings["imported"] = value(true);
            if member.name == name && !crlf.is_empty() {
                settings["crlf"] = value(crlf.clone());
            }
            Ok(())
        })?;
    }
    let config = "# Imported source keeps its own layout.\ndisable_all_formatting = true\n";
    files::write(&folder.join("rustfmt.toml"), config)?;
    Ok(binary)
}
