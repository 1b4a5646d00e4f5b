//! Compares a project's analysis with the one that it has after some edits.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::candidate;
use super::edit::Edit;
use crate::engine::Analysis;
use crate::formats::spring::name::Name;
use crate::knowledge::Level;
use crate::model::{Component, Reader, Trail, World};
use crate::rules::{Finding, Intent};
use crate::syntax::code::Language;

/// Edits, and what they claim.
#[derive(Clone, Copy)]
pub struct Proposal<'a> {
    pub edits: &'a [Edit],
    /// The ids of the components that they are meant for.
    pub components: &'a [String],
    /// The finding that they end.
    pub finding: Option<&'a Finding>,
    /// They leave every value in force as it is.
    pub safe: bool,
}

pub struct Harm {
    /// The indexes of the proposals that may be its cause.
    pub suspects: BTreeSet<usize>,
    /// Completes "it would ...".
    pub effect: String,
    /// It only disproves that they are safe.
    pub is_mere_change: bool,
}

/// Whose a finding is: a component's, by its earlier id, or else its file's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner<'a> {
    Component(&'a str),
    File(&'a Path),
}

/// How many findings an owner has of one rule: at any level, from warnings up, and errors.
type Tally<'a> = HashMap<(Owner<'a>, &'static str), [usize; 3]>;

struct Comparison<'a> {
    before: &'a Analysis,
    after: &'a Analysis,
    proposals: &'a [Proposal<'a>],
    pairs: Vec<(&'a Component, &'a Component)>,
    /// Each component's earlier id, by its later one.
    earlier: HashMap<&'a str, &'a str>,
    /// The proposals that edit each file.
    editors: HashMap<&'a Path, Vec<usize>>,
    had: Tally<'a>,
}

pub fn harms(before: &Analysis, after: &Analysis, proposals: &[Proposal]) -> Vec<Harm> {
    let renames = HashMap::new();
    let pairs = after.world.pairs(&before.world, &renames);
    let earlier = pairs.iter().map(|(old, new)| (new.id.as_str(), old.id.as_str())).collect();
    let mut editors: HashMap<_, Vec<_>> = HashMap::new();
    for (index, proposal) in proposals.iter().enumerate() {
        proposal.edits.iter().for_each(|edit| editors.entry(&*edit.span.file.path).or_default().push(index));
    }
    let had = tally(&before.findings, Some);
    let comparison = Comparison { before, after, proposals, pairs, earlier, editors, had };
    let has = tally(&after.findings, |id| comparison.earlier.get(id).copied());
    let mut harms = comparison.raised(&has);
    harms.extend(comparison.unended(&has));
    harms.extend(comparison.changed());
    harms.extend(comparison.unreadable());
    harms.retain(|harm| !harm.suspects.is_empty());
    harms
}

/// A finding of a new component counts only toward its file.
fn owners<'a>(
    finding: &'a Finding,
    id: impl Fn(&'a str) -> Option<&'a str>,
) -> impl Iterator<Item = Owner<'a>> {
    finding.components.iter().filter_map(move |it| id(it)).map(Owner::Component).chain([file(finding)])
}

fn file(finding: &Finding) -> Owner<'_> {
    Owner::File(&finding.primary.span.file.path)
}

fn tally<'a>(findings: &'a [Finding], id: impl Fn(&'a str) -> Option<&'a str> + Copy) -> Tally<'a> {
    let mut tally = Tally::new();
    for finding in findings {
        for owner in owners(finding, id) {
            let counts = tally.entry((owner, finding.rule.id)).or_default();
            counts[..=rank(finding.level)].iter_mut().for_each(|count| *count += 1);
        }
    }
    tally
}

fn rank(level: Level) -> usize {
    usize::from(level >= Level::Warning) + usize::from(level == Level::Error)
}

fn count<'a>(tally: &Tally<'a>, owner: Owner<'a>, rule: &'static str, rank: usize) -> usize {
    tally.get(&(owner, rule)).map_or(0, |counts| counts[rank])
}

impl<'a> Comparison<'a> {
    fn editing(&self, paths: impl Iterator<Item = &'a Path>) -> BTreeSet<usize> {
        paths.filter_map(|path| self.editors.get(path)).flatten().copied().collect()
    }

    fn editing_files_of(&self, component: &'a Component) -> BTreeSet<usize> {
        self.editing(component.files.iter().map(|file| &*file.path))
    }

    fn raised(&self, has: &Tally<'a>) -> Vec<Harm> {
        let (mut harms, mut seen) = (Vec::new(), HashSet::new());
        for finding in &self.after.findings {
            let (rule, level) = (finding.rule.id, rank(finding.level));
            let known =
                |id: &String| self.earlier.get(id.as_str()).map_or(file(finding), |it| Owner::Component(it));
            let mut owners = finding
                .components
                .iter()
                .map(known)
                .chain(finding.components.is_empty().then(|| file(finding)));
            let Some(owner) =
                owners.find(|&it| count(has, it, rule, level) > count(&self.had, it, rule, level))
            else {
                continue;
            };
            if !seen.insert((owner, rule, level)) {
                continue;
            }
            let components = finding.components.iter().filter_map(|id| self.after.world.by_id(id));
            let files = components.flat_map(|it| &it.files).chain(finding.labels().map(|it| &it.span.file));
            let mut suspects = self.editing(files.map(|file| &*file.path));
            // The cause then lies at the other end of a link.
            if suspects.is_empty() {
                suspects.extend(0..self.proposals.len());
            }
            let effect = format!("raise the {} {rule}", finding.level);
            harms.push(Harm { suspects, effect, is_mere_change: finding.level == Level::Note });
        }
        harms
    }

    fn unended(&self, has: &Tally<'a>) -> Vec<Harm> {
        let mut claims: HashMap<_, BTreeSet<usize>> = HashMap::new();
        for (index, finding) in
            self.proposals.iter().enumerate().filter_map(|(at, it)| Some((at, it.finding?)))
        {
            for owner in owners(finding, Some).take(finding.components.len().max(1)) {
                claims.entry((owner, finding.rule.id)).or_default().insert(index);
            }
        }
        // Under other profiles the finding may never have been there.
        claims.retain(|&(owner, rule), claimants| {
            count(has, owner, rule, 0) > count(&self.had, owner, rule, 0).saturating_sub(claimants.len())
        });
        let harm = |suspects| Harm { suspects, effect: "not end the finding".into(), is_mere_change: false };
        claims.into_values().map(harm).collect()
    }

    /// Outside the JVM, code that an edit breaks has no clients any more, and so no findings either.
    fn unreadable(&self) -> Vec<Harm> {
        let with_clients = |analysis: &'a Analysis| -> BTreeSet<&'a Path> {
            let clients = analysis.world.components.iter().filter(|it| it.library.is_some());
            clients.map(|it| &*it.anchor.file.path).filter(|it| Language::of(it).is_some()).collect()
        };
        let harm = |path: &&'a Path| Harm {
            suspects: self.editing([*path].into_iter()),
            effect: "leave code that does not parse".into(),
            is_mere_change: false,
        };
        with_clients(self.before).difference(&with_clients(self.after)).map(harm).collect()
    }

    /// Values that change where a proposal claims that none do, or in a container that it is not meant for.
    fn changed(&self) -> Vec<Harm> {
        let mut harms = Vec::new();
        let later: HashMap<&str, &Component> =
            self.pairs.iter().map(|(old, new)| (old.id.as_str(), *new)).collect();
        for old in &self.before.world.components {
            let suspects = self.editing_files_of(old);
            let is_at_stake =
                |&at: &usize| self.proposals[at].safe || self.is_bystander(old, &self.proposals[at]);
            if !suspects.iter().any(is_at_stake) {
                continue;
            }
            harms.extend(self.unreferenced(old, &suspects));
            let changed = match later.get(old.id.as_str()) {
                Some(new) => self.first_change(old, new, &suspects),
                None => old.written().next().map(|it| it.key.clone()),
            };
            let Some(key) = changed else { continue };
            let effect = format!("change {key} for {}", old.name);
            let is_mere_change = !suspects.iter().any(|&at| self.is_bystander(old, &self.proposals[at]));
            harms.push(Harm { suspects, effect, is_mere_change });
        }
        harms
    }

    /// Whether a component runs in another container than the proposal's, and lacks the fault that it mends.
    fn is_bystander(&self, component: &'a Component, proposal: &Proposal) -> bool {
        let shares_fault = proposal
            .finding
            .is_some_and(|it| count(&self.had, Owner::Component(&component.id), it.rule.id, 0) > 0);
        let mut meant = proposal.components.iter().filter_map(|id| self.before.world.by_id(id)).peekable();
        component.placement.is_some()
            && !shares_fault
            && meant.peek().is_some()
            && meant.all(|it| it.placement.is_some() && it.process != component.process)
    }

    /// The proposals that take away a name which a placeholder or code looks up.
    fn unreferenced(&self, component: &Component, suspects: &BTreeSet<usize>) -> Vec<Harm> {
        let names: HashSet<String> = candidate::referenced(component).collect();
        let harm = |&at: &usize| {
            let Proposal { finding, edits, .. } = self.proposals[at];
            let mut lines =
                candidate::displaced(finding?).filter(|_| edits.iter().any(|it| !it.span.range().is_empty()));
            let line = lines.find(|line| names.contains(&Name::parse(line.written()).uniform))?;
            let effect = format!("change what refers to {}", line.written());
            Some(Harm { suspects: [at].into(), effect, is_mere_change: true })
        };
        suspects.iter().filter(|_| !names.is_empty()).filter_map(harm).collect()
    }

    fn first_change(&self, old: &Component, new: &Component, suspects: &BTreeSet<usize>) -> Option<String> {
        // On a known release, the catalogue vouches that a key is ignored, or that its successor means the same.
        let findings = suspects.iter().filter_map(|&at| self.proposals[at].finding);
        let vouched = findings.filter(|it| {
            it.rule.safe_fix.is_some_and(|mark| mark.needs_version) && it.components.contains(&old.id)
        });
        let moved: HashSet<&str> = vouched
            .flat_map(|it| &it.intents)
            .flat_map(|intent| match intent {
                Intent::Remove(line) => vec![line.key.as_str()],
                Intent::Rename { assignment, to } => vec![assignment.key.as_str(), to.as_str()],
                Intent::Set { .. } => Vec::new(),
            })
            .collect();
        let mut keys =
            old.settings.keys().chain(new.settings.keys()).filter(|key| !moved.contains(key.as_str()));
        keys.find(|key| in_force(&self.before.world, old, key) != in_force(&self.after.world, new, key))
            .cloned()
    }
}

/// An unknown value is compared as it is written.
fn in_force(world: &World, component: &Component, key: &str) -> Option<String> {
    let resolved = Reader::new(world, component, &Trail::default()).resolve(key);
    resolved.value.or_else(|| Some(resolved.assignment?.value.to_string()))
}
