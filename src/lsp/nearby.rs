//! The part of a large project that the open files are linked to, which is quick to analyse after each keystroke.

use std::collections::HashSet;
use std::ffi::OsStr;

use crate::engine::{self, Analysis, Request};
use crate::formats::main_source_module;
use crate::rules::Finding;
use crate::source::Tree;

/// Below this many unrelated files, the whole project is quick enough.
const MANY_FILES: usize = 200;
/// A rule reads a linked component, and what that one inherits from or runs in.
const LINKS_FOLLOWED: usize = 2;

/// `request` without the files that only configure unrelated clients, JVMs and topics, and the source that nothing
/// needed. It is `None` if that leaves out little, or gives other findings than `whole` has.
pub fn request(tree: &dyn Tree, request: &Request, whole: &Analysis) -> Option<Request> {
    if request.files.len() < MANY_FILES {
        return None;
    }
    let components = &whole.world.components;
    let mut is_near: Vec<bool> = components.iter().map(|it| request.concerns(it)).collect();
    for _ in 0..LINKS_FOLLOWED {
        let reached = whole.world.linked_pairs().filter(|&(one, other)| is_near[one] || is_near[other]);
        for (one, other) in reached.collect::<Vec<_>>() {
            (is_near[one], is_near[other]) = (true, true);
        }
    }
    let (mut needed, mut unrelated) = (HashSet::<&OsStr>::new(), HashSet::new());
    for (component, is_near) in components.iter().zip(is_near) {
        // An edit may point a client at any server.
        let files = if is_near || component.kind.is_server() { &mut needed } else { &mut unrelated };
        files.extend(component.files.iter().map(|file| file.path.as_os_str()));
    }
    unrelated.extend(unneeded_source(request));
    unrelated.retain(|path| !needed.contains(path));
    if unrelated.len() < MANY_FILES {
        return None;
    }
    let mut nearby = request.clone();
    nearby.files.retain(|path| !unrelated.contains(path.as_os_str()));
    let part = engine::analyse(&nearby.confined(tree), &nearby).ok()?;
    let shown = |it: &Finding| (it.rule.id, it.level, it.primary.span.clone(), it.message.clone());
    part.findings.iter().map(shown).eq(whole.findings.iter().map(shown)).then_some(nearby)
}

/// Rules ask whether a module has source, and whether any of it takes records. One file of each sort stays to answer.
fn unneeded_source(request: &Request) -> impl Iterator<Item = &OsStr> {
    let mut sorts = HashSet::new();
    request.files.iter().filter_map(move |path| {
        let may_consume = request.kept.as_ref()?.unneeded_source(path)?;
        (!sorts.insert((main_source_module(path), may_consume))).then(|| path.as_os_str())
    })
}
