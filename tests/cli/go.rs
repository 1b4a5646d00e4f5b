//! Clients in Go: how a value reaches one, what a zero or a nil means, and edits.

use std::fs;

use crate::support::Project;

const MODULE: (&str, &str) = (
    "go.mod",
    "module example.com/shop\nrequire (\n\tgithub.com/IBM/sarama v1.45.0\n\tgithub.com/twmb/franz-go v1.18.0\n\
     \tgithub.com/segmentio/kafka-go v0.4.47\n\tgithub.com/apache/pulsar-client-go v0.14.0\n)\n",
);
const SARAMA: &str = "github.com/IBM/sarama";
const KAFKA_GO: &str = "github.com/segmentio/kafka-go";

/// A file whose code starts on its third line.
fn file(library: &str, code: &str) -> String {
    format!("package bus\nimport (\"os\"; \"time\"; \"example.com/shop/config\"; \"{library}\")\n{code}\n")
}

fn project(library: &str, code: &str) -> Project {
    Project::new(&[MODULE, ("bus.go", &file(library, code))])
}

#[test]
fn a_value_is_followed_to_the_constructor() {
    let config = "package config\nimport (\"os\"; \"strconv\")\nconst Tries = 7\nvar Later int\n\
        type Kafka struct {\nRetries int\nFixed int\nTagged int `env:\"RETRIES\"`\n}\ntype All struct { Kafka Kafka }\n\
        func number(key string, usual int) int {\nn, err := strconv.Atoi(os.Getenv(key))\n\
        if err != nil {\nreturn usual\n}\nreturn n\n}\n\
        func Load() (*All, error) {\nreturn &All{Kafka: Kafka{Retries: number(\"RETRIES\", 1), Fixed: 2}}, nil\n}\n";
    let cases = [
        ("c.Producer.Retry.Max = config.Tries", "7 written"),
        ("c.Producer.Retry.Max = config.Later", "null unknown"),
        ("c.Producer.Retry.Max = all.Kafka.Retries", "7 assumed"),
        ("c.Producer.Retry.Max = all.Kafka.Tagged", "7 assumed"),
        ("c.Producer.Retry.Max = all.Kafka.Fixed", "null unknown"),
        ("retry := &c.Producer.Retry\nretry.Max = 7", "7 written"),
        ("other := *c\nother.Producer.Retry.Max = 7\nsarama.NewConsumer(os.Args, &other)", "3 default"),
        ("if len(os.Args) > 1 {\nc.Producer.Retry.Max = 7\n}", "null unknown"),
        (
            "switch config.Tries {\ndefault:\nc.Producer.Retry.Max = 1\ncase 6, 7:\nc.Producer.Retry.Max = 7\n}",
            "7 written",
        ),
        ("switch {\ncase config.Later > 1:\nc.Producer.Retry.Max = 7\n}", "null unknown"),
    ];
    let project = Project::new(&[MODULE, (".env", "RETRIES=7\n"), ("config/config.go", config)]);
    for (index, (code, _)) in cases.iter().enumerate() {
        let function = format!(
            "func Open{index}(all *config.All) {{\nc := sarama.NewConfig()\n{code}\nsarama.NewAsyncProducer(os.Args, c)\n}}"
        );
        project.write(format!("bus/c{index:02}.go"), file(SARAMA, &function));
    }
    assert_eq!(project.shown("kafka-producer", "Producer.Retry.Max", ""), cases.map(|it| it.1));
}

#[test]
fn a_sync_producer_is_refused_only_where_it_surely_returns_no_successes() {
    let code = "func A(b []string) { sarama.NewSyncProducer(b, sarama.NewConfig()) }\n\
        func B(b []string) { sarama.NewSyncProducer(b, nil) }\n\
        func C(b []string, c *sarama.Config) { c.ClientID = \"c\"; sarama.NewSyncProducer(b, c) }\n\
        func D(b []string) { k, _ := sarama.NewClient(b, nil); sarama.NewSyncProducerFromClient(k) }\n\
        func E(b []string) {\nc := sarama.NewConfig()\nk, _ := sarama.NewClient(b, c)\n\
        c.Producer.Return.Successes = true\nsarama.NewSyncProducerFromClient(k)\n}\n\
        func F(b []string) {\nk, _ := sarama.NewClient(b, sarama.NewConfig())\n\
        k.Config().Producer.Return.Successes = true\nsarama.NewSyncProducerFromClient(k)\n}";
    assert_eq!(
        project(SARAMA, code).findings_of("library-refuses", ""),
        ["error library-refuses bus.go:3", "error library-refuses bus.go:6"]
    );
}

#[test]
fn what_is_set_in_a_roundabout_way_is_not_refused() {
    let sarama = "var shared = sarama.NewConfig()\nfunc A() { sarama.NewSyncProducer(os.Args, shared) }\n\
        type Wrapper struct{ *sarama.Config }\nfunc B() {\nw := Wrapper{Config: sarama.NewConfig()}\n\
        w.Producer.Return.Successes = true\ndefer func() { w.Producer.Return.Successes = false }()\n\
        sarama.NewSyncProducer(os.Args, w.Config)\n}\n\
        func user() string {\nif v := os.Getenv(\"USER\"); v != \"\" {\nreturn v\n}\nreturn \"\"\n}\n\
        func C() {\nc := sarama.NewConfig()\nc.Net.SASL.Enable = true\nc.Net.SASL.User = user()\n\
        c.Net.SASL.Password = os.Getenv(\"PASSWORD\")\nsarama.NewClient(os.Args, c)\n}";
    let kafka_go = "var Brokers = []string{}\n\
        func third(c kafka.ReaderConfig) { c.Partition = 3; kafka.NewReader(c) }\n\
        func D() {\nbase := kafka.ReaderConfig{Brokers: Brokers, Topic: \"t\"}\nthird(base)\n\
        one := base\none.Partition = 1\nkafka.NewReader(one)\nbase.GroupID = \"g\"\nkafka.NewReader(base)\n}";
    let project = project(SARAMA, sarama);
    project.write("readers.go", file(KAFKA_GO, kafka_go));
    project.write("setup.go", "package bus\nfunc init() { shared.Producer.Return.Successes = true }\n");
    assert_eq!(project.shown("kafka-consumer", "Partition", ""), ["3 written", "1 written", "0 default"]);
    assert_eq!(project.findings_of("library-refuses", ""), ["note library-refuses bus.go:4"]);
}

#[test]
fn a_zero_means_what_kafka_go_makes_of_it() {
    let code = "var a = &kafka.Writer{Addr: kafka.TCP(\"a:9092\", \"b:9092\")}\n\
        var b = kafka.NewWriter(kafka.WriterConfig{Brokers: os.Args, RequiredAcks: 0})\n\
        var c = kafka.NewWriter(kafka.WriterConfig{Brokers: []string{\"a:9092\"}, RequiredAcks: 0})\n\
        func D() { w := kafka.NewWriter(kafka.WriterConfig{Brokers: os.Args}); w.RequiredAcks = kafka.RequireOne }\n\
        var e = kafka.NewReader(kafka.ReaderConfig{Brokers: os.Args, Topic: \"t\", MinBytes: 10e3})\n\
        var f = kafka.NewReader(kafka.ReaderConfig{Brokers: os.Args, Topic: \"t\", MinBytes: 10e3, MaxBytes: 10e6})";
    let project = project(KAFKA_GO, code);
    assert_eq!(
        project.shown("kafka-producer", "RequiredAcks", ""),
        ["0 default", "-1 derived", "-1 derived", "1 written"]
    );
    assert_eq!(project.findings_of("library-refuses", ""), ["error library-refuses bus.go:7"]);
}

#[test]
fn a_pulsar_client_that_is_handed_in_has_unknown_options() {
    let code = "func A(client pulsar.Client) {\n\
        client.Subscribe(pulsar.ConsumerOptions{Topic: \"t\", SubscriptionName: \"s\"})\n\
        client.CreateProducer(pulsar.ProducerOptions{Topic: \"t\", EnableChunking: true})\n}\n\
        func B() { pulsar.NewClient(pulsar.ClientOptions{URL: \"pulsar:6650\"}) }\n\
        func C() pulsar.ConsumerOptions { return pulsar.ConsumerOptions{Type: pulsar.Shared} }";
    assert_eq!(
        project("github.com/apache/pulsar-client-go/pulsar", code).findings_of("library-refuses", ""),
        ["error library-refuses bus.go:5", "error library-refuses bus.go:7"]
    );
}

#[test]
fn an_edit_names_the_librarys_constant() {
    let sarama = "func A() {\n\tc := sarama.NewConfig()\n\tc.Producer.Idempotent = true\n\t\
        sarama.NewAsyncProducer(os.Args, c)\n}";
    let project = project(SARAMA, sarama);
    let franz = "func B() { kgo.NewClient(kgo.RequiredAcks(kgo.LeaderAck())) }";
    project.write("franz.go", file("github.com/twmb/franz-go/pkg/kgo", franz));
    project.run("check --fix --unsafe-fixes");
    let read = |name| fs::read_to_string(project.path().join(name)).unwrap();
    assert!(read("bus.go").contains("\tc.Producer.RequiredAcks = sarama.WaitForAll\n"));
    assert!(read("bus.go").contains("\tc.Net.MaxOpenRequests = 1\n"));
    assert!(read("franz.go").contains("kgo.RequiredAcks(kgo.AllISRAcks())"));
}

#[test]
fn a_multiple_assignment_is_not_copied() {
    let sarama = "func A() {\n\tc := sarama.NewConfig()\n\tc.Net.SASL.User, c.Net.SASL.Password = \"a\", \"b\"\n\t\
        c.Producer.Idempotent = true\n\tsarama.NewAsyncProducer(os.Args, c)\n}";
    let project = project(SARAMA, sarama);
    project.run("check --fix --unsafe-fixes");
    let fixed = fs::read_to_string(project.path().join("bus.go")).unwrap();
    assert!(fixed.contains("\tc.Net.MaxOpenRequests = 1\n") && fixed.matches("SASL").count() == 2, "{fixed}");
}
