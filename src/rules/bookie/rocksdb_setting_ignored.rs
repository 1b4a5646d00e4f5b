//! A `dbStorage_rocksDB_*` key is tuned, but Pulsar ships a RocksDB options file that is read instead.

use super::storage;
use crate::knowledge::Table;
use crate::knowledge::keys::bookie::ENTRY_LOCATION_ROCKSDB_CONF;
use crate::rules::prelude::*;

const SHIPPED_OPTIONS: &str = "conf/entry_location_rocksdb.conf";

pub fn check(cx: &Context) -> Check {
    let declared = |product| cx.declared_version(product);
    // From 4.0 the chart copies these keys into the options file, and BookKeeper's own distribution may have none.
    let pulsar = declared(Product::Pulsar)
        .filter(|it| it.since("2.11") && declared(Product::PulsarChart).is_none_or(|it| it.before("4.0")));
    let Some(pulsar) = pulsar else { return Ok(()) };
    storage::require_db(cx)?;
    if cx.quietly(|| cx.get(ENTRY_LOCATION_ROCKSDB_CONF))? != SHIPPED_OPTIONS {
        return Ok(());
    }
    cx.each(cx.user_lines().filter(|it| it.key.starts_with("dbStorage_rocksDB_")), |line| {
        let value = cx.value_of(line)?.trim();
        let default = cx.era(&line.key).ok_or(Silent::NotApplicable)?.default();
        let shipped = Table::PulsarBookieFile.era(&line.key, pulsar).and_then(|era| era.shipped());
        if value.is_empty() || [default, shipped].contains(&Some(value)) {
            return Ok(());
        }
        cx.report(
            Report::new(format!("{} does nothing while {SHIPPED_OPTIONS} exists", line.key))
                .on(line)
                .help(format!("Pulsar {pulsar} ships that file. Make the change there, or delete the file.")),
        )
    })
}
