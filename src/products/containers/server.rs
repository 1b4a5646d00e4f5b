//! What the images have in common: a server's component, its base file, and variables laid over that.

use std::sync::Arc;

use crate::knowledge::Version;
use crate::knowledge::images::Image;
use crate::model::{Assignment, Cause, Component, Kind, Loss, Notation, RemarkKind};
use crate::products::conf;
use crate::products::output::Output;
use crate::resolve::Input;
use crate::resolve::container::{Container, MountedFile};
use crate::resolve::startup::{Startup, program};
use crate::source::{Doubt, Text};
use crate::syntax::variables::Variable;

/// A container of an image that we model.
pub struct Host<'a> {
    pub input: &'a Input<'a>,
    pub container: &'a Container,
    pub image: &'static Image,
    pub startup: &'a Startup,
    /// The product's release, where the tag or the user says.
    pub version: Option<Version>,
}

/// Spells a key as the variable that sets it.
struct AsVariable {
    image: &'static Image,
    file: Arc<dyn Notation>,
}

impl Notation for AsVariable {
    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        self.file.spell(written.unwrap_or(&self.name(key)), written, value)
    }

    fn name(&self, key: &str) -> String {
        self.image.variable(key)
    }
}

impl Host<'_> {
    /// A server with no settings yet. `edited` says that the command may change its file.
    pub fn server(&self, kind: Kind, edited: bool) -> Component {
        let Container { name, anchor, notation, gaps, .. } = self.container;
        let notation = Arc::new(AsVariable { image: self.image, file: Arc::clone(notation) });
        let mut server = Component::new(kind, name, anchor.clone(), notation);
        server.gaps.extend(gaps.iter().cloned());
        server.gaps.extend(edited.then(|| Cause::Command.at(anchor.clone())));
        server
    }

    pub fn supply(&self, server: &mut Component, key: &str, value: &str, doubt: Option<&Doubt>) {
        let mut assignment = Assignment::builtin(self.image.description, key, value, &server.notation);
        assignment.value = doubt.into_iter().cloned().fold(assignment.value, Text::doubted);
        server.assign(assignment);
    }

    pub fn supply_base(&self, server: &mut Component) {
        let changes = self.version.into_iter().flat_map(|version| self.image.changes(version));
        let base = self.image.base.iter().chain(changes.flat_map(|change| change.base));
        base.for_each(|(key, value)| self.supply(server, key, value, None));
    }

    /// Loads a mounted file. One that is not in the tree may hold anything.
    pub fn load(&self, server: &mut Component, file: &MountedFile, standalone: bool, output: &mut Output) {
        let Some(text) = &file.content else { return unseen(server) };
        output.absorbed.push(text.span().file.path.clone());
        if let Err(error) = conf::mounted(self.input, server, text, standalone) {
            output.notes.errors.push(error);
            unseen(server);
        }
    }

    /// A variable's value, if it is set and not empty.
    pub fn value(&self, name: &str) -> Option<&Text> {
        self.startup.variables.value(name).filter(|value| !value.is_empty())
    }
}

pub fn unseen(server: &mut Component) {
    server.add_gap(Cause::MissingFile);
}

pub fn assignment(server: &Component, variable: &Variable, key: &str) -> Assignment {
    Assignment::new(&variable.name, variable.value.clone(), &server.notation).renamed(key)
}

/// Records that a variable which was meant for `key` does not set it.
pub fn lose(server: &mut Component, variable: &Variable, key: &str, loss: Loss) {
    let lost = Arc::new(assignment(server, variable, key));
    if !lost.is_builtin() {
        server.remark(&lost, RemarkKind::NeverArrives(loss));
    }
}

/// Whether some release of the server reads this key.
pub fn is_key(kind: Kind, key: &str) -> bool {
    kind.key_info(key).is_some_and(|info| info.eras().iter().any(|era| !era.unread))
}

/// Whether a command is one of a Kafka image's own scripts.
pub fn is_own(image: &Image, command: &[Text]) -> bool {
    let script = command[0].as_str();
    let folder = image.starts.first().and_then(|it| it.rsplit_once('/'));
    image.starts.contains(&script)
        || folder.is_some_and(|(folder, _)| script.starts_with(folder))
        || program(command).ends_with("entrypoint")
}

/// Kubernetes makes such variables for a Service named kafka, and people copy the habit.
pub fn is_service_link(key: &str) -> bool {
    key.starts_with("service.") || key.starts_with("port.")
}
