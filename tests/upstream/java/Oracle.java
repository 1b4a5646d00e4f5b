import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One product's real code, asked about configs. */
interface Oracle {
    /** A setting as the software declares it; {@code bounds} is {@code [low,...,high]}, a list or empty. */
    record Key(String name, String type, String defaultValue, String bounds) {
    }

    /** The settings that this release declares. */
    List<Key> keys() throws Exception;

    /** Effective values by component kind for the config in a folder; throws what upstream throws. */
    Map<String, Map<String, String>> judge(Path folder) throws Exception;
}
