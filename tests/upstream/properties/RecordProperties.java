// Records what java.util.Properties makes of seeded hostile input. To record again, in this folder:
//
//     java RecordProperties.java > answers.jsonl

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.Set;

/** Prints one JSON array a line: the input, then its keys and values in order, or null if refused. */
public final class RecordProperties {
  private static final long SEED = 1;
  private static final int CASES = 6000;
  private static final int MAX_PIECES = 14;
  private static final int RARE_ONE_IN = 5;
  private static final String[] COMMON = {
    "a", "b", "t", "n", "=", "=", ":", " ", " ", "\t", "\\", "\\", "\n", "\n", "\r", "\r\n", "#", "!",
    "\\\n", "\\\r\n",
  };
  private static final String[] RARE = {
    "\f", "\0", "\013", "\"", ",", "r", "f", "u", "0", "+", "\\\r", "\\u", "\\u00", "\\u+123", "\\u0041",
    "\\u003d", "\\u000A", "\\u005c", "\\ud83d", "\\uDE00", "\\ud83d\\ude00", "#---", "\u00e9", "\u6d88",
    "\ud83d\ude00", "\u0085", "\u00a0", "\u2028", "\u3000", "\ufeff",
  };

  private RecordProperties() {}

  /** Writes the answers to standard output. */
  public static void main(String[] args) throws IOException {
    Random random = new Random(SEED);
    Set<String> inputs = new LinkedHashSet<>();
    while (inputs.size() < CASES) {
      inputs.add(generate(random));
    }
    for (String input : inputs) {
      String line = "[" + quote(input) + "," + answer(input) + "]\n";
      System.out.write(line.getBytes(StandardCharsets.UTF_8));
    }
    System.out.flush();
  }

  private static String generate(Random random) {
    StringBuilder input = new StringBuilder();
    for (int left = 1 + random.nextInt(MAX_PIECES); left > 0; left--) {
      String[] pieces = random.nextInt(RARE_ONE_IN) == 0 ? RARE : COMMON;
      input.append(pieces[random.nextInt(pieces.length)]);
    }
    return input.toString();
  }

  private static String answer(String input) throws IOException {
    List<String> entries = new ArrayList<>();
    Properties recorder =
        new Properties() {
          private static final long serialVersionUID = 1L;

          @Override
          public Object put(Object key, Object value) {
            entries.add("[" + quote((String) key) + "," + quote((String) value) + "]");
            return null;
          }
        };
    try {
      recorder.load(new StringReader(input));
    } catch (IllegalArgumentException malformed) {
      return "null";
    }
    return "[" + String.join(",", entries) + "]";
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints().forEach(point -> quoted.append(escape(point)));
    return quoted.append('"').toString();
  }

  private static String escape(int point) {
    int named = "\"\\\n\r\t\f".indexOf(point);
    if (named >= 0) {
      return "\\" + "\"\\nrtf".charAt(named);
    }
    if (point < ' ') {
      return String.format("\\u%04x", point);
    }
    // Rust's strings cannot hold half of a surrogate pair.
    return Character.getType(point) == Character.SURROGATE ? "\ufffd" : Character.toString(point);
  }
}
