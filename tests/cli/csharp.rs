//! Confluent.Kafka in C#, with its settings in code and in appsettings.json.

use std::fs;

use crate::support::Project;

const PROJECT: &str = r#"<Project><ItemGroup><PackageReference Include="Confluent.Kafka" Version="2.3.0" /><ProjectReference Include="..\Shared\Shared.csproj" /></ItemGroup></Project>"#;
const OPTIONS: &str = r#"namespace Shop.Shared;
public class KafkaOptions {
    public const string Section = "Kafka";
    public List<string> Brokers { get; set; } = new();
    public int Linger { get; set; } = 7;
    public int Timeout { get; set; }
    public Acks Acks { get; set; }
    public ConsumerConfig ConsumerConfig { get; set; } = new ConsumerConfig();
    public Dictionary<string, string> Extra { get; set; }
    public string Servers => string.Join(",", Brokers);
}
public static class Setup {
    public static IServiceCollection AddMessaging(this IServiceCollection services, IConfiguration config) {
        services.AddOptions<KafkaOptions>().Bind(config.GetSection(KafkaOptions.Section)).ValidateOnStart();
        return services;
    }
}
"#;
const PROGRAM: &str = r#"using Shop.Shared;
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddMessaging(builder.Configuration);
builder.Services.Configure<ProducerConfig>(builder.Configuration.GetSection("Audit"));
builder.Build().Run();
"#;
const WORKER: &str = r#"using Confluent.Kafka;
using Shop.Shared;
namespace Shop.Api;
public class Worker(IOptions<KafkaOptions> options, IOptions<ProducerConfig> audit, IConfiguration configuration) : BackgroundService {
    private readonly KafkaOptions _kafka = options.Value;
    protected override async Task ExecuteAsync(CancellationToken stop) {
        using var consumer = new ConsumerBuilder<string, string>(_kafka.ConsumerConfig).Build();
        ProducerConfig config = new() {
            BootstrapServers = _kafka.Servers,
            LingerMs = _kafka.Linger,
            Acks = _kafka.Acks,
            EnableIdempotence = true,
            MessageTimeoutMs = (int)TimeSpan.FromSeconds(_kafka.Timeout).TotalMilliseconds,
            ClientId = $"{nameof(Worker)}-{configuration["Kafka:Name"] ?? "x"}",
            BatchSize = configuration.GetValue<int>("Kafka:Batch", 1000),
        };
        foreach (var pair in _kafka.Extra) config.Set(pair.Key, pair.Value);
        using var producer = new ProducerBuilder<Null, string>(config).Build();
        var other = new ProducerBuilder<Null, string>(audit.Value).Build();
    }
}
"#;
const SETTINGS: &str = r#"{
  // Shared by all environments.
  "Kafka": {
    "Brokers": ["k1:9092", "k2:9092"], /* two */
    "Timeout": 30,
    "Acks": "Leader",
    "Name":"http://x",
    "Extra": { "compression.type": "lz4" },
    "ConsumerConfig": {
      "BootstrapServers": "k1:9092,k2:9092",
      "groupid": "orders",
      "Topic": "orders",
      "AutoOffsetReset": "Earliest",
      "IsolationLevel": "ReadCommitted",
      "SessionTimeoutMs": 45000,
      "MaxPollIntervalMs": 10000,
    },
  },
  "Audit": {
    "BootstrapServers": "k1:9092",
    "Acks": "None",
    "EnableIdempotence": true
  }
}
"#;
const PLAIN: &str = r#"using Confluent.Kafka;
using static Limits;
static class Limits { public const int Session = 10_000; public static int Poll => Session / 2; }
class Mine : ConsumerConfig { public string Topic { get; set; } }
class Base { protected readonly string _group; public Base(string group) { _group = group; } }
class P : Base {
    public P() : base("billing") {}
    static void Main() => new P().Go(retries: 3);
    void Go(int retries, params string[] more) {
        var c = new ConsumerConfig
        {
            BootstrapServers = Environment.GetEnvironmentVariable("BROKERS") ?? "k:9092",
            GroupId = this._group,
            SessionTimeoutMs = Session,
            MaxPollIntervalMs = Limits.Poll
        };
        c.Set("fetch.max.wait.ms", "100");
        new ConsumerBuilder<string, string>(c).Build();
        var d = new Dictionary<string, string> {
            { "bootstrap.servers", "k:9092" },
            { "lingr.ms", "5" },
            { "retries", retries.ToString() },
        };
        d["enable.idempotence"] = "true";
        d.Add("acks", "1");
        new ProducerBuilder<string, string>(d).Build();
        var e = new Dictionary<string, string> { ["bootstrap.servers"] = @"k:9092", ["acks"] = "0" };
        new ProducerBuilder<string, string>(e).Build();
        new ConsumerBuilder<string, string>(new Mine { Topic = "t", GroupId = "mine", BootstrapServers = "k:9092" }).Build();
        new ProducerBuilder<string, string>(new ProducerConfig {
            BootstrapServers = "k:9092",
            Acks = Acks.Leader,
            EnableIdempotence = true,
        }).Build();
    }
}
"#;

fn service(more: &[(&str, &str)]) -> Project {
    let files = [
        ("Api/Api.csproj", PROJECT),
        ("Api/Program.cs", PROGRAM),
        ("Api/Worker.cs", WORKER),
        ("Api/appsettings.json", SETTINGS),
        ("Shared/Shared.csproj", "<Project></Project>"),
        ("Shared/KafkaOptions.cs", OPTIONS),
    ];
    Project::new(&[&files, more].concat())
}

fn errors(project: &Project) -> Vec<String> {
    let all = project.findings("").into_iter();
    all.filter_map(|it| Some(it.strip_prefix("error ")?.rsplit(' ').next()?.to_owned())).collect()
}

#[test]
fn sections_are_bound_to_config_classes_and_to_options() {
    let project = service(&[]);
    assert_eq!(errors(&project), ["6", "16", "21"].map(|line| format!("Api/appsettings.json:{line}")));
    assert_eq!(project.shown("kafka-consumer", "isolation.level", ""), ["read_committed written"]);
    assert_eq!(project.shown("kafka-producer", "bootstrap.servers", "")[0], "k1:9092,k2:9092 written");
    assert_eq!(project.shown("kafka-producer", "compression.type", "")[0], "lz4 written");
}

#[test]
fn a_fix_writes_an_enums_name_into_the_json() {
    let project = service(&[]);
    project.run("check --fix --unsafe-fixes");
    let fixed = fs::read_to_string(project.path().join("Api/appsettings.json")).unwrap();
    assert_eq!(fixed.matches(r#""Acks": "All","#).count(), 2, "{fixed}");
}

#[test]
fn an_environment_and_a_workloads_variables_override_the_file() {
    let staging = r#"{"Kafka": {"ConsumerConfig": {"SessionTimeoutMs": 9000, "GroupId": "staged"}}}"#;
    let project = service(&[("Api/appsettings.Staging.json", staging)]);
    assert_eq!(project.shown("kafka-consumer", "session.timeout.ms", ""), ["45000 written", "9000 written"]);
    let compose = "services:\n  api:\n    build: Api\n    environment:\n      ASPNETCORE_ENVIRONMENT: Staging\n      \
        KAFKA__ConsumerConfig__SessionTimeoutMs: 8000\n";
    project.write("compose.yaml", compose);
    project.write("Api/Dockerfile", "FROM aspnet:8.0\nCOPY . .\n");
    assert_eq!(project.shown("kafka-consumer", "session.timeout.ms", "").last().unwrap(), "8000 written");
    assert_eq!(project.shown("kafka-consumer", "group.id", "").last().unwrap(), "staged written");
}

#[test]
fn what_a_deployment_or_another_provider_may_give_is_no_error() {
    let sparse =
        r##"{"Kafka": {"ConsumerConfig": {"BootstrapServers": "", "SessionTimeoutMs": "#{Session}#"}}}"##;
    assert_eq!(errors(&service(&[("Api/appsettings.json", sparse)])), [""; 0]);
    assert_eq!(errors(&service(&[("Api/appsettings.Production.json", "{\"Kafka\": [")])), [""; 0]);
    let program = format!("{PROGRAM}builder.Configuration.AddAzureAppConfiguration(connection);\n");
    assert_eq!(errors(&service(&[("Api/Program.cs", &program)])), [""; 0]);
}

#[test]
fn code_gives_settings_in_properties_and_in_dictionaries() {
    let project = Project::new(&[("P.cs", PLAIN)]);
    assert_eq!(errors(&project), [15, 17, 21, 25, 32].map(|line| format!("P.cs:{line}")));
    assert_eq!(project.shown("kafka-consumer", "group.id", ""), ["billing written", "mine written"]);
    project.run("check --fix --unsafe-fixes");
    assert!(fs::read_to_string(project.path().join("P.cs")).unwrap().contains("Acks = Acks.All,"));
}

#[test]
fn a_factory_behind_an_interface_completes_the_config() {
    let code = r#"using Confluent.Kafka;
        var builder = WebApplication.CreateBuilder(args);
        builder.Services.AddSingleton(builder.Configuration.GetSection(Connection.Name).Get<Connection>());
        class Connection { public static string Name = "Bus"; public string Servers { get; set; } }
        interface IFactory { object Create(ConsumerConfig config); }
        class KafkaFactory(Connection connection) : IFactory {
            public object Create(ConsumerConfig config) {
                config.BootstrapServers = connection.Servers;
                return new ConsumerBuilder<Null, string>(config).Build();
            }
        }
        class Listener(IFactory factory) { void Run() => factory.Create(new ConsumerConfig { GroupId = "audit" }); }"#;
    let settings = r#"{"Bus": {"Servers": "k:9092"}}"#;
    let project =
        Project::new(&[("A.csproj", "<Project/>"), ("Program.cs", code), ("appsettings.json", settings)]);
    assert_eq!(project.shown("kafka-consumer", "group.id", ""), ["audit written"]);
    assert_eq!(project.shown("kafka-consumer", "bootstrap.servers", ""), ["k:9092 written"]);
}

#[test]
fn neither_a_branch_of_the_preprocessor_nor_a_shared_dictionary_proves_an_error() {
    let code = r#"using Confluent.Kafka;
        var common = new ClientConfig { BootstrapServers = "k:9092" };
        var late = new ConsumerConfig(common);
        common.Set("group.id", "late");
        new ConsumerBuilder<Null, string>(late).Build();
        var config = new ConsumerConfig { GroupId = "orders",
        #region Limits
            FetchMinBytes = 10,
        #endregion
        };
        #if DEBUG
        config.SessionTimeoutMs = 900000;
        #else
        config.SessionTimeoutMs = 30000;
        #endif
        new ConsumerBuilder<Null, string>(config).Build();"#;
    let project = Project::new(&[("Program.cs", code)]);
    assert_eq!(errors(&project), [""; 0]);
    assert_eq!(project.shown("kafka-consumer", "fetch.min.bytes", "").last().unwrap(), "10 written");
    assert_eq!(project.shown("kafka-consumer", "session.timeout.ms", "").last().unwrap(), "null unknown");
}

#[test]
fn advice_does_not_repeat_a_neighbour_s_fallback() {
    let code = "using Confluent.Kafka;\nclass A { void Run() {\n  \
        var c = new ConsumerConfig { BootstrapServers = \"k:9092\", GroupId = \"g\" };\n  \
        c.SaslPassword ??= \"hush\";\n  new ConsumerBuilder<string, string>(c).Build();\n} }\n";
    let report = Project::new(&[("A.cs", code)]).run("check --assume record-time=10m").stdout;
    assert!(report.contains("MaxPollIntervalMs") && !report.contains("hush"), "{report}");
}
