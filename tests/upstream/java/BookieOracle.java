import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.bookkeeper.bookie.GarbageCollectorThread;
import org.apache.bookkeeper.bookie.LedgerDirsManager;
import org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage;
import org.apache.bookkeeper.conf.ServerConfiguration;
import org.apache.bookkeeper.stats.NullStatsLogger;
import org.apache.bookkeeper.util.DiskChecker;

/** Loads bookkeeper.conf as a bookie does, and builds the parts of a bookie that check it. */
final class BookieOracle implements Oracle {
    /** Keys that start-up reads; the getter follows a colon unless it is the key behind get or is. */
    private static final String READ_AT_START = """
            autoRecoveryDaemonEnabled bookiePort diskCheckInterval
            diskUsageLwmThreshold:getDiskLowWaterMarkUsageThreshold diskUsageThreshold
            diskUsageWarnThreshold entryLocationCompactionInterval entryLogPerLedgerEnabled
            fileInfoFormatVersionToWrite flushInterval forceAllowCompaction gcWaitTime httpServerEnabled
            indexDirectories:getIndexDirNames isForceGCAllowWhenNoSpace journalAdaptiveGroupWrites
            journalAlignmentSize journalDirectories:getJournalDirNames journalDirectory:getJournalDirName
            journalFlushWhenQueueEmpty journalFormatVersionToWrite journalMaxBackups:getMaxBackupJournals
            journalMaxGroupWaitMSec journalMaxSizeMB:getMaxJournalSizeMB journalPreAllocSizeMB
            journalQueueSize journalRemoveFromPageCache journalSyncData journalWriteBufferSizeKB
            ledgerDirectories:getLedgerDirNames ledgerStorageClass logSizeLimit:getEntryLogSizeLimit
            majorCompactionInterval majorCompactionThreshold metadataServiceUri minorCompactionInterval
            minorCompactionThreshold nettyMaxFrameSizeBytes numAddWorkerThreads numReadWorkerThreads
            skipListArenaChunkSize skipListArenaMaxAllocSize useTransactionalCompaction zkServers
            """;
    private static final List<String> CACHES =
            List.of("dbStorage_writeCacheMaxSizeMb", "dbStorage_readAheadCacheMaxSizeMb");

    private final Map<String, Method> getters = new TreeMap<>();

    BookieOracle() {
        for (String entry : READ_AT_START.strip().split("\\s+")) {
            String[] parts = entry.split(":");
            String name = Character.toUpperCase(entry.charAt(0)) + entry.substring(1);
            getter(parts[parts.length - 1])
                    .or(() -> getter("get" + name))
                    .or(() -> getter("is" + name))
                    .ifPresent(method -> getters.put(parts[0], method));
        }
    }

    @Override
    public List<Key> keys() throws Exception {
        List<Key> keys = new ArrayList<>();
        for (Map.Entry<String, Method> entry : getters.entrySet()) {
            String type = entry.getValue().getReturnType().getSimpleName().toLowerCase(Locale.ROOT);
            Object value = entry.getValue().invoke(new ServerConfiguration());
            keys.add(new Key(entry.getKey(), type, Reflect.text(value), ""));
        }
        return keys;
    }

    @Override
    public Map<String, Map<String, String>> judge(Path folder) throws Exception {
        ServerConfiguration conf = new ServerConfiguration();
        conf.loadConf(folder.resolve("bookkeeper.conf").toUri().toURL());
        conf.validate();
        Map<String, String> values = new TreeMap<>();
        for (Map.Entry<String, Method> entry : getters.entrySet()) {
            Object value = entry.getValue().invoke(conf);
            if (conf.containsKey(entry.getKey()) || entry.getKey().equals("diskUsageLwmThreshold")) {
                values.put(entry.getKey(), Reflect.text(value));
            }
        }
        if (conf.getLedgerStorageClass().equals(DbLedgerStorage.class.getName())) {
            for (String key : CACHES) {
                // The default depends on the JVM's direct memory, so it is not recorded.
                long size = (long)
                        Reflect.call(DbLedgerStorage.class, "getLongVariableOrDefault", conf, key, -1L);
                if (size != -1) {
                    values.put(key, Long.toString(size));
                }
            }
        }
        buildParts(conf, folder.resolve("ledgers").toFile());
        return Map.of("bookie", values);
    }

    private static Optional<Method> getter(String name) {
        return Reflect.method(ServerConfiguration.class, name, 0);
    }

    /** The parts get a scratch directory, so the directories that the config names are never touched. */
    private static void buildParts(ServerConfiguration conf, File scratch) throws Exception {
        DiskChecker checker = new DiskChecker(conf.getDiskUsageThreshold(), conf.getDiskUsageWarnThreshold());
        LedgerDirsManager dirs = new LedgerDirsManager(conf, new File[] {scratch}, checker);
        List<Object> parts = List.of(conf, checker, dirs, List.of(dirs), NullStatsLogger.INSTANCE);
        construct(Class.forName("org.apache.bookkeeper.bookie.LedgerDirsMonitor"), parts);
        construct(GarbageCollectorThread.class, parts);
    }

    /** Calls the shortest constructor, with an inert stand-in for each storage or metadata interface. */
    private static void construct(Class<?> type, List<Object> parts) throws ReflectiveOperationException {
        Constructor<?> constructor = Arrays.stream(type.getConstructors())
                .min(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(NoSuchMethodException::new);
        constructor.setAccessible(true);
        constructor.newInstance(Arrays.stream(constructor.getParameterTypes())
                .map(wanted -> parts.stream().filter(wanted::isInstance).findFirst()
                        .orElseGet(() -> inert(wanted)))
                .toArray());
    }

    private static Object inert(Class<?> type) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, m, args) -> null);
    }
}
