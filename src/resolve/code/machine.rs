//! The state of a run, and its limits.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use super::environment::Environment;
use super::program::{ClassRef, Program};
use super::trace::Trace;
use super::value::Value;
use crate::source::limits::{MAX_CALL_DEPTH, MAX_DEPTH, MAX_STEPS_A_FUNCTION, MAX_STEPS_A_SOURCE_BYTE};
use crate::source::{Doubt, Span};
use crate::syntax::code::{Function, Lambda, Language};

pub struct Machine<'a, 'm> {
    pub program: &'m Program<'a>,
    pub environment: &'m dyn Environment,
    pub trace: Trace<'a>,
    pub frames: Vec<Frame<'a>>,
    /// An index into `frames`.
    pub frame: usize,
    /// No lambda refers to a frame from this index on.
    captured: usize,
    pub instances: Vec<Instance<'a>>,
    /// For each class, the instance that holds its static fields, and its bean.
    pub statics: HashMap<ClassRef<'a>, usize>,
    pub singletons: HashMap<ClassRef<'a>, usize>,
    /// The functions that make beans, with the beans' names.
    pub factories: Vec<(String, ClassRef<'a>, &'a Function)>,
    pub classes: HashMap<(ClassRef<'a>, String), Option<ClassRef<'a>>>,
    pub lineages: HashMap<ClassRef<'a>, Vec<ClassRef<'a>>>,
    /// By a folder and a name, the files that may declare it.
    pub declaring: HashMap<(PathBuf, &'a str), Vec<ClassRef<'a>>>,
    pub imports: HashMap<(ClassRef<'a>, &'a str), Value<'a>>,
    /// What .NET's host has been given, by the name of its type.
    pub services: HashMap<String, Value<'a>>,
    pub branches: Vec<Branch<'a>>,
    /// The functions that are running, outermost first.
    pub stack: Vec<Activation<'a>>,
    pub reached: HashSet<*const Function>,
    /// Why the rest of the innermost block is skipped.
    pub stop: Option<Stop>,
    depth: usize,
    /// What is left for the function that the run started from, and for the whole run.
    steps: (usize, usize),
    /// Something was skipped for a limit since the run started from a function.
    pub is_cut: bool,
}

/// The variables of a block, a function or a lambda.
pub struct Frame<'a> {
    pub class: ClassRef<'a>,
    pub function: &'a str,
    /// `None` in a static function.
    pub this: Option<Value<'a>>,
    /// What a block such as `apply` runs on.
    pub receiver: Option<Value<'a>>,
    pub parent: Option<usize>,
    pub variables: HashMap<&'a str, Value<'a>>,
}

pub struct Instance<'a> {
    pub class: ClassRef<'a>,
    /// A field is worked out when it is first read.
    pub fields: HashMap<&'a str, Value<'a>>,
    /// The code that we follow made it, and nothing else has had it, so no field changes unseen.
    pub is_ours: bool,
    /// A framework binds the properties under this prefix to its fields.
    pub prefix: Option<String>,
}

pub struct Activation<'a> {
    /// `None` for a lambda.
    pub function: Option<&'a Function>,
    /// How many branches were open when it began.
    pub branches: usize,
    pub returned: Vec<Value<'a>>,
}

/// Code that may not run, and what it has changed so far.
pub struct Branch<'a> {
    pub doubt: Doubt,
    /// How many of each there were when it began. What it made itself is not in doubt.
    pub frames: usize,
    pub instances: usize,
    pub maps: usize,
    pub calls: usize,
    pub changes: Vec<Change<'a>>,
}

pub enum Change<'a> {
    Variable(usize, &'a str),
    Field(usize, &'a str),
    /// A map, and the index of an entry.
    Entry(usize, usize),
    Call(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Return,
    Throw,
}

impl<'a, 'm> Machine<'a, 'm> {
    pub fn new(program: &'m Program<'a>, environment: &'m dyn Environment) -> Self {
        let bytes: usize = program.own().map(|code| code.file.text.len()).sum();
        Self {
            program,
            environment,
            trace: Trace::default(),
            frames: Vec::new(),
            frame: 0,
            captured: 0,
            instances: Vec::new(),
            statics: HashMap::new(),
            singletons: HashMap::new(),
            factories: Vec::new(),
            classes: HashMap::new(),
            lineages: HashMap::new(),
            declaring: HashMap::new(),
            imports: HashMap::new(),
            services: HashMap::new(),
            branches: Vec::new(),
            stack: Vec::new(),
            reached: HashSet::new(),
            stop: None,
            depth: 0,
            steps: (0, MAX_STEPS_A_FUNCTION + bytes * MAX_STEPS_A_SOURCE_BYTE),
            is_cut: false,
        }
    }

    /// Gives a new start its own share of steps.
    pub fn refuel(&mut self) {
        (self.steps.0, self.is_cut, self.stop) = (MAX_STEPS_A_FUNCTION, false, None);
    }

    /// Whether there are so many steps left, which are then taken.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps = (self.steps.0.saturating_sub(steps), self.steps.1.saturating_sub(steps));
        let is_left = self.steps.0.min(self.steps.1) > 0;
        self.is_cut |= !is_left;
        is_left
    }

    /// Runs `work` one level down, unless that is past a limit.
    pub fn nested(&mut self, work: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        self.is_cut |= self.depth >= MAX_DEPTH;
        if self.depth >= MAX_DEPTH || !self.spend(1) {
            return Value::Unknown;
        }
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        value
    }

    pub fn may_enter(&self, function: &Function) -> bool {
        self.stack.len() < MAX_CALL_DEPTH
            && !self.stack.iter().any(|it| it.function.is_some_and(|it| std::ptr::eq(it, function)))
    }

    pub fn here(&self) -> &Frame<'a> {
        &self.frames[self.frame]
    }

    pub fn language(&self) -> Language {
        self.here().class.unit.language
    }

    pub fn is_jvm(&self) -> bool {
        self.program.modules.is_none()
    }

    /// Whether an object has just the members that it is given, and a missing one is null.
    pub fn is_dynamic(&self) -> bool {
        matches!(self.language(), Language::Python | Language::JavaScript)
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        self.here().class.unit.span(range)
    }

    pub fn within<T>(&mut self, frame: Frame<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, self.frames.len());
        self.frames.push(frame);
        let value = work(self);
        let ended = std::mem::replace(&mut self.frame, outer);
        let is_seen_later = ended < self.captured || self.branches.last().is_some_and(|it| ended < it.frames);
        if !is_seen_later && ended + 1 == self.frames.len() {
            self.frames.pop();
        }
        value
    }

    /// A lambda keeps the frame that it is written in.
    pub fn lambda(&mut self, lambda: &'a Lambda) -> Value<'a> {
        self.captured = self.captured.max(self.frame + 1);
        Value::Lambda(lambda, self.frame)
    }

    /// A frame that sees the variables of another.
    pub fn inside(&self, parent: usize) -> Frame<'a> {
        let Frame { class, function, this, .. } = &self.frames[parent];
        Frame { parent: Some(parent), ..Frame::new(*class, function, this.clone()) }
    }

    /// This frame and those that it sees, innermost first.
    pub fn scopes(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.frame), |&frame| self.frames[frame].parent)
    }

    pub fn class_named(&mut self, from: ClassRef<'a>, name: &str) -> Option<ClassRef<'a>> {
        let program = self.program;
        *self.classes.entry((from, name.to_owned())).or_insert_with(|| program.class(from, name))
    }

    /// A class, then the project's classes that it inherits from.
    pub fn lineage(&mut self, class: ClassRef<'a>) -> Vec<ClassRef<'a>> {
        if !self.is_jvm() {
            return self.lineage_by_imports(class);
        }
        let (mut all, mut done) = (vec![class], 0);
        while let Some(&next) = all.get(done).filter(|_| done < MAX_CALL_DEPTH) {
            for name in &next.get().supers {
                all.extend(self.class_named(next, &name.name).filter(|it| !all.contains(it)));
            }
            done += 1;
        }
        all
    }

    pub fn new_instance(&mut self, class: ClassRef<'a>, is_ours: bool, prefix: Option<String>) -> usize {
        self.instances.push(Instance { class, fields: HashMap::new(), is_ours, prefix });
        self.instances.len() - 1
    }
}

impl<'a> Frame<'a> {
    pub fn new(class: ClassRef<'a>, function: &'a str, this: Option<Value<'a>>) -> Self {
        Self { class, function, this, receiver: None, parent: None, variables: HashMap::new() }
    }
}
