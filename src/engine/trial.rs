//! Values that are laid over components, to see what the verdict would be. No file changes.

use std::sync::Arc;

use crate::model::{Assignment, Component, Declared, Setting, World};
use crate::source::Text;

#[derive(Clone)]
pub struct Trial {
    /// The ids of the components that take the change.
    pub components: Vec<String>,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    /// An upstream key, and a value in upstream's unit.
    Setting {
        key: String,
        value: String,
    },
    Facts(Box<Declared>),
}

impl Trial {
    pub(super) fn lay_over(&self, world: &mut World) {
        for component in world.components.iter_mut().filter(|it| self.components.contains(&it.id)) {
            match &self.change {
                Change::Setting { key, value } => set(component, key, value),
                Change::Facts(declared) => component.declared.overlay(declared),
            }
        }
    }
}

/// As an edit would: the user's winning line takes the value, or else a new line does.
fn set(component: &mut Component, key: &str, value: &str) {
    let Some(written) = component.winner(key).filter(|it| !it.is_builtin()) else {
        let text = |text: &str| Text::new(text, component.anchor.clone());
        let added = Assignment::new(&text(key), text(value), &component.notation);
        return component.assign(added);
    };
    let edited = Assignment { value: Text::new(value, written.value_span.clone()), ..(**written).clone() };
    let mut all = component.settings[key].shadowed().iter().cloned().chain([Arc::new(edited)]);
    let mut setting = Setting::new(all.next().expect("the edited assignment is there"));
    all.for_each(|stronger| setting.override_with(stronger));
    component.settings.insert(key.to_owned(), setting);
}
