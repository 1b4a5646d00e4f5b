//! The components that Terraform's resources make.

mod msk;
mod notation;
mod pulsar;
mod topics;

use super::output::Output;
use crate::model::development_word;
use crate::resolve::Input;
use crate::resolve::terraform::Stack;
use crate::source::relative;

pub fn of_stack(input: &Input, stack: &Stack) -> Output {
    let clusters = stack.resources.iter().filter(|it| it.kind == msk::CLUSTER);
    let clusters: Vec<&str> = clusters.map(|it| it.address.as_str()).collect();
    let others = stack
        .resources
        .iter()
        .filter_map(|it| Some((it, topics::of(it, &clusters).or_else(|| pulsar::of(it))?)));
    let profile = stack.values.map(|it| relative(&it.path.with_extension(""), stack.folder));
    // A shared module's own path says nothing of where it is applied.
    let development = development_word(profile.as_deref(), stack.folder, input.root);
    let mut components = Vec::new();
    for (resource, mut component) in msk::brokers(input, &stack.resources).into_iter().chain(others) {
        resource.callers.iter().chain(stack.values).for_each(|file| component.add_file(file));
        component.group = stack.values.map_or(stack.folder, |it| &it.path).to_owned();
        component.profile.clone_from(&profile);
        component.profile_file = stack.values.cloned();
        component.development.clone_from(&development);
        components.push(component);
    }
    Output::of(components)
}
