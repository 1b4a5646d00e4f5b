import java.io.File;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.bookkeeper.client.BookKeeper;
import org.apache.bookkeeper.client.BookKeeperAdmin;
import org.apache.bookkeeper.client.LedgerEntry;
import org.apache.bookkeeper.client.LedgerHandle;
import org.apache.bookkeeper.conf.ClientConfiguration;
import org.apache.bookkeeper.conf.ServerConfiguration;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** What a bookie needs around it: {@code store URI PORT FOLDER}, and {@code write URI ENTRIES}. */
final class BookieCluster {
    private BookieCluster() {
    }

    public static void main(String[] args) {
        try {
            if (args[0].equals("store")) {
                store(args[1], Integer.parseInt(args[2]), new File(args[3]));
            } else {
                write(args[1], Integer.parseInt(args[2]));
            }
        } catch (Exception error) {
            error.printStackTrace();
            // The client's threads would keep the JVM alive.
            System.exit(1);
        }
    }

    /** Runs a ZooKeeper that holds an empty cluster. */
    private static void store(String uri, int port, File folder) throws Exception {
        InetSocketAddress address = new InetSocketAddress("127.0.0.1", port);
        ServerCnxnFactory server = ServerCnxnFactory.createFactory(address, 0);
        server.startup(new ZooKeeperServer(folder, folder, 2000));
        if (!BookKeeperAdmin.initNewCluster(new ServerConfiguration().setMetadataServiceUri(uri))) {
            throw new IllegalStateException("the cluster was not created");
        }
        System.out.println("store ready");
        server.join();
    }

    /** Writes a ledger, and fails unless it reads back the same. */
    private static void write(String uri, int count) throws Exception {
        BookKeeper client = new BookKeeper(new ClientConfiguration().setMetadataServiceUri(uri));
        LedgerHandle ledger = client.createLedger(1, 1, BookKeeper.DigestType.CRC32, new byte[0]);
        for (int id = 0; id < count - 1; id++) {
            ledger.appendAsync(entry(id));
        }
        ledger.addEntry(entry(count - 1));
        List<LedgerEntry> read = Collections.list(ledger.readEntries(0, count - 1));
        for (int id = 0; id < count; id++) {
            if (!Arrays.equals(read.get(id).getEntry(), entry(id))) {
                throw new IllegalStateException("entry " + id + " came back changed");
            }
        }
        ledger.close();
        client.close();
    }

    private static byte[] entry(int id) {
        byte[] bytes = new byte[1024];
        Arrays.fill(bytes, (byte) id);
        return bytes;
    }
}
