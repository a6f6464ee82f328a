//! The `read` task.

use anyhow::{Context, Result};
use aoc_output::or_warn;
use aoc_solve::{Date, Limits, Selection, Verdicts, Workspace, files, inputs, token};

use crate::answers;
use crate::cli::Read;
use crate::site::{Page, Site, account};
use crate::stars::cache::Stars;

pub fn run(workspace: &Workspace, args: &Read) -> Result<()> {
    let selection = Selection::or_date(workspace, args.day.as_deref())?;
    let date = selection.date;
    if let Some(saved) = Page::saved(workspace, date).filter(|_| !args.refresh) {
        let fuller = has_part_2(workspace, date).then(|| Page::with_part_2(workspace, date));
        return fuller
            .and_then(|page| or_warn(page.context("cannot fetch part 2")))
            .unwrap_or(saved)
            .show(1);
    }

    let site = Site::new(workspace)?;
    let mut lock = site.lock_for(date).with_context(|| format!("cannot read {date}"))?;
    let html = lock.puzzle(date).with_context(|| format!("cannot read {date}"))?;
    let page = Page::save(workspace, date, &html)?;
    page.show(1)?;
    // Only looking at a puzzle changes no crate.
    if args.refresh {
        page.give_examples(&selection.chosen(workspace), 1)?;
    }

    let is_signed_in = (args.refresh || token::has_token())
        && or_warn(site.require_signed_in(html.as_bytes())).is_some();
    if args.refresh && is_signed_in && files::exists(&inputs::personal_path(workspace, date)) {
        let accepted = or_warn(account::record_answers(workspace, &mut lock, date, &html));
        drop(lock);
        for (part, accepted) in (1..).zip(accepted.unwrap_or_default()) {
            or_warn(answers::settle_guesses(
                workspace,
                &selection,
                part,
                &accepted,
                Limits::default(),
            ));
        }
    }
    Ok(())
}

/// Whether an accepted answer or a star shows that the site would now send part 2.
fn has_part_2(workspace: &Workspace, date: Date) -> bool {
    date.parts().contains(&2)
        && token::has_token()
        && (Stars::read(workspace).is_ok_and(|all| all.year(date.year()).day(date).stars > 0)
            || Verdicts::of_saved_input(workspace, date).is_ok_and(|known| known.accepted() > 0))
}
