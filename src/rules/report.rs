//! What a rule says when it fires. The context adds everything that follows from the rule's reads.

use std::sync::Arc;

use super::{Intent, Label};
use crate::knowledge::{Key, Level, Value};
use crate::model::Assignment;
use crate::source::Span;

#[must_use = "pass it to `Context::report`"]
pub struct Report {
    pub(super) message: String,
    pub(super) help: String,
    pub(super) level: Option<Level>,
    pub(super) places: Vec<Place>,
    pub(super) labels: Vec<Label>,
    pub(super) names: Vec<String>,
    pub(super) intents: Vec<Intent>,
}

pub(super) enum Place {
    Key(&'static str),
    Assignment(Arc<Assignment>),
}

impl Report {
    /// The message leads with the user's numbers, and has no full stop.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: String::new(),
            level: None,
            places: Vec::new(),
            labels: Vec::new(),
            names: Vec::new(),
            intents: Vec::new(),
        }
    }

    /// What happens in production, in whole sentences. The advice of `set` and its like follows it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    /// Another level than the page's, for a milder form of the fault.
    pub fn level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// The line to edit. Of several places, the first that the user wrote is taken.
    pub fn at<T>(mut self, key: Key<T>) -> Self {
        self.places.push(Place::Key(key.name));
        self
    }

    /// The same for one assignment, winning or not. The finding names its key.
    pub fn on(mut self, assignment: &Arc<Assignment>) -> Self {
        self.places.push(Place::Assignment(Arc::clone(assignment)));
        self.about(&assignment.key).about(assignment.written())
    }

    /// Labels a place that no read has labelled, or says more about one that a read has.
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    /// Names a key that the finding is about, though the rule did not read it.
    pub fn about(mut self, key: &str) -> Self {
        self.names.push(key.to_owned());
        self
    }

    /// Advises a value, in the component where the rule read that key.
    pub fn set<T: Value>(self, key: Key<T>, value: T) -> Self {
        self.set_text(key.name, key.write(&value))
    }

    pub fn set_text(mut self, key: &str, value: impl Into<String>) -> Self {
        self.intents.push(Intent::Set { component: String::new(), key: key.to_owned(), value: value.into() });
        self
    }

    pub fn remove(mut self, assignment: &Arc<Assignment>) -> Self {
        self.intents.push(Intent::Remove(Arc::clone(assignment)));
        self
    }

    /// Advises moving a value to the upstream key `to`, which the finding then names.
    pub fn rename(mut self, assignment: &Arc<Assignment>, to: &str) -> Self {
        self.intents.push(Intent::Rename { assignment: Arc::clone(assignment), to: to.to_owned() });
        self.about(to)
    }
}
