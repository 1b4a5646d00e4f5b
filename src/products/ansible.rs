//! A conf file that may be a role's template, judged once for each way in which it is filled in.

use std::sync::Arc;

use super::conf;
use super::output::Output;
use crate::formats::properties;
use crate::formats::summary::Properties;
use crate::model::{Assignment, Component, Form, Notation, VersionInForce};
use crate::resolve::Graph;
use crate::resolve::ansible::Rendering;

/// Other templates may share a variable, so it is not edited.
struct Variable;

impl Notation for Variable {
    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        format!("{}: {value}", written.unwrap_or(key))
    }

    fn form(&self) -> Form {
        Form::Fixed
    }
}

pub fn of_file(graph: &Graph, file: &Properties) -> Output {
    let template = file.text.span().file;
    let renderings = graph.roles.renderings(&template).iter().map(|it| rendered(graph, file, it));
    let mut output = renderings.fold(Output::default(), Output::merged);
    if !output.components.is_empty() {
        output.notes.errors.extend_from_slice(graph.roles.errors(&template));
    }
    output
}

pub fn rendered(graph: &Graph, file: &Properties, rendering: &Rendering) -> Output {
    if rendering.is_plain() {
        return conf::of_file(graph, file);
    }
    let filled = rendering.fill(&file.text, graph.input);
    let mut output = conf::of_file(graph, &properties::read(&file.name, filled, file.forced));
    output.components.iter_mut().for_each(|it| attribute(it, rendering));
    output
}

/// Gives a component its profile, and each setting that one variable fills the line that gives the value.
pub fn attribute(component: &mut Component, rendering: &Rendering) {
    let (notation, mut files): (Arc<dyn Notation>, _) = (Arc::new(Variable), Vec::new());
    for line in component.settings.values_mut().map(|it| it.winner_mut()) {
        let written = line.value_span.clone();
        for (key, value) in rendering.suppliers(written.text()) {
            files.push(key.span().file);
            if value.as_str() == line.value.trim() {
                let source = Assignment::new(key, value.clone(), &notation).renamed(&line.key);
                Arc::make_mut(line).source = Some(Arc::new(source));
            }
        }
    }
    files.iter().for_each(|file| component.add_file(file));
    let product = component.kind.product();
    if let Some(version) = rendering.version(product).filter(|_| component.kind.is_server()) {
        component.versions.insert(product, VersionInForce { version, candidates: vec![version] });
    }
    component.profile.clone_from(&rendering.profile);
    component.profile_file.clone_from(&rendering.file);
}
