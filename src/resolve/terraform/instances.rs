//! Expands `count`, `for_each` and calls of local modules into the resources that Terraform would make.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::module::Module;
use super::scope::{Scope, record};
use super::value::Value;
use crate::formats::summary::terraform::RESOURCES;
use crate::source::{Doubt, SourceFile, Span, normalise};
use crate::syntax::hcl::{Block, Term};

pub struct Resource {
    /// Its type, such as `kafka_topic`.
    pub kind: String,
    /// As in `module.queues.kafka_topic.this.orders`, where the last part is its key.
    pub address: String,
    /// A `moved` or `import` block may give it an object that already exists.
    pub may_adopt: bool,
    pub head: Span,
    pub arguments: Value,
    /// The arguments of its provider.
    pub provider: Value,
    /// The files that call the modules which it lies in.
    pub callers: Vec<Arc<SourceFile>>,
}

pub struct Walk<'w> {
    pub modules: &'w HashMap<&'w Path, Module<'w>>,
    pub resources: Vec<Resource>,
    /// The calls that lead to the present module.
    pub calls: Vec<Call<'w>>,
}

pub struct Call<'w> {
    module: &'w Module<'w>,
    /// The length of the part of an address that leads to `module`.
    prefix: usize,
    file: Arc<SourceFile>,
}

/// The providers of a module, by a name such as `kafka` or `kafka.eu`.
type Providers = HashMap<String, Value>;

impl<'w> Walk<'w> {
    pub fn module(&mut self, scope: &Scope<'w>, mut providers: Providers) -> Option<()> {
        for block in scope.module.blocks("provider") {
            let arguments = scope.body(&block.body, &[]);
            let alias = arguments.get("alias").word().map(|it| format!(".{it}")).unwrap_or_default();
            providers.insert(format!("{}{alias}", block.labels[0]), arguments);
        }
        for block in scope.module.blocks("resource").filter(|it| RESOURCES.contains(&it.labels[0].as_str())) {
            let kind = &block.labels[0];
            let provider = block.body.get("provider").map(|it| it.span.text()).or(kind.split('_').next());
            for (key, arguments) in instances(scope, block)? {
                let address = format!("{}{}{key}", scope.prefix, block.labels.join("."));
                let around = self.calls.iter().map(|it| (it.module, it.prefix));
                let mut around = around.chain([(scope.module, scope.prefix.len())]);
                self.resources.push(Resource {
                    kind: kind.clone(),
                    may_adopt: around.any(|(module, prefix)| module.may_adopt(&address[prefix..])),
                    address,
                    head: block.head.clone(),
                    arguments,
                    provider: provider.and_then(|it| providers.get(it)).cloned().unwrap_or(Value::UNKNOWN),
                    callers: self.calls.iter().map(|it| Arc::clone(&it.file)).collect(),
                });
            }
        }
        for block in scope.module.blocks("module") {
            let file = Arc::clone(&block.head.file);
            self.calls.push(Call { module: scope.module, prefix: scope.prefix.len(), file });
            scope.budget.nested(|| self.call(scope, block, &providers));
            self.calls.pop();
        }
        Some(())
    }

    fn call(&mut self, scope: &Scope<'w>, block: &Block, providers: &Providers) -> Option<()> {
        let source = scope.value(block.body.get("source")?, &[]);
        let folder = normalise(&scope.module.folder.join(source.word().filter(|it| it.starts_with('.'))?));
        let module = self
            .modules
            .get(folder.as_path())
            .filter(|_| self.calls.iter().all(|it| it.module.folder != folder))?;
        let mut passed = providers.clone();
        if let Some(Term::Object(pairs)) = block.body.get("providers").map(|it| &*it.term) {
            for (inner, outer) in pairs {
                let provider = providers.get(outer.span.text()).cloned().unwrap_or(Value::UNKNOWN);
                passed.insert(inner.span.text().to_owned(), provider);
            }
        }
        for (key, given) in instances(scope, block)? {
            let prefix = format!("{}module.{}{key}.", scope.prefix, block.labels[0]);
            self.module(
                &Scope { module, prefix, given, known: Default::default(), ..*scope },
                passed.clone(),
            )?;
        }
        Some(())
    }
}

/// The arguments of each instance, with what it adds to the address. Where they cannot be counted, or a variable's
/// default turns them off, one stands for them all.
fn instances(scope: &Scope, block: &Block) -> Option<Vec<(String, Value)>> {
    let make = |key: &Value, name: &str, bound: Value| {
        scope.budget.count_instance()?;
        let arguments = scope.budget.admit(scope.body(&block.body, &[(name, bound)]))?;
        scope.budget.spend(arguments.weight + key.weight + scope.prefix.len())?;
        Some((key.word().map(|it| format!(".{it}")).unwrap_or_default(), arguments))
    };
    let span = &block.head;
    let (over, made): (Value, Option<Vec<_>>) = if let Some(count) = block.body.get("count") {
        let count = scope.value(count, &[]);
        let indexes = (0..count.parse::<usize>().unwrap_or(0)).map(|index| Value::of(index, span));
        let made =
            indexes.map(|index| make(&index, "count", record([("index", index.clone())], span))).collect();
        (count, made)
    } else if let Some(collection) = block.body.get("for_each") {
        let collection = scope.value(collection, &[]);
        scope.budget.spend(collection.weight)?;
        let each = |(key, value): (Value, _)| {
            make(&key, "each", record([("key", key.clone()), ("value", value)], span))
        };
        let made = collection.pairs(span).unwrap_or_default().into_iter().map(each).collect();
        (collection, made)
    } else {
        return Some(vec![make(&Value::UNKNOWN, "", Value::UNKNOWN)?]);
    };
    let is_sure = (over.word().is_some() || over.is_closed() || over.items().is_some())
        && Value::NULL.resting_on(&over).doubt.is_none();
    if is_sure || !made.as_ref()?.is_empty() {
        return made;
    }
    let (key, arguments) = make(&Value::UNKNOWN, "", Value::UNKNOWN)?;
    let doubt = Doubt::Assumed(format!("{} is created", block.labels.join(".")).into());
    Some(vec![(key, arguments.doubted(Some(&doubt)))])
}
