//! Versions from Maven and Gradle builds.

use crate::support::{CONSUMER, Project};

const SPRING: &str = "app/src/main/resources/application.yml";
const PLAIN: &str = "app/src/main/resources/consumer.properties";
/// The session timeout's default tells Kafka 2 from Kafka 3, and from an undeclared version.
const KAFKA_2: &str = "10000 default";
const NEWER: &str = "45000 default";

fn session(build: &[(&str, &str)], file: &str) -> String {
    let project = Project::new(build);
    project.write(file, if file == SPRING { "spring.kafka.consumer.group-id: g" } else { CONSUMER });
    let shown = project.shown("kafka-consumer", "session.timeout.ms", "");
    assert_eq!(shown, project.shown("kafka-consumer", "session.timeout.ms", file), "one file alone");
    shown.concat()
}

fn artifact(tag: &str, coordinates: &str) -> String {
    let parts: Vec<_> = coordinates.split(':').collect();
    let [group, name, version] = parts[..] else { panic!("{coordinates}") };
    format!(
        "<{tag}><groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version></{tag}>"
    )
}

fn boot(version: &str) -> String {
    artifact("parent", &format!("org.springframework.boot:spring-boot-starter-parent:{version}"))
}

fn depends(coordinates: &str) -> String {
    format!("<dependencies>{}</dependencies>", artifact("dependency", coordinates))
}

fn pom(body: &str) -> String {
    format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<project xmlns=\"http://maven.apache.org/POM/4.0.0\">{body}</project>"
    )
}

#[test]
fn a_pom_gives_the_versions() {
    let old_kafka = "<properties><kafka.version>2.8.2</kafka.version><v>2.5.4</v></properties>";
    let bom = |version| {
        let import = depends(&format!("org.springframework.boot:spring-boot-dependencies:{version}"));
        format!("{old_kafka}<dependencyManagement>{import}</dependencyManagement>")
    };
    let old_library = depends("org.springframework.kafka:spring-kafka:2.7.1");
    for (body, expected) in [
        (boot("2.3.4.RELEASE"), KAFKA_2),
        (boot("3.2.5"), NEWER),
        (boot("3.2.5") + old_kafka, KAFKA_2),
        (bom("${v}"), KAFKA_2),
        (bom("3.2.5"), NEWER),
        (boot("3.2.5") + &depends("org.apache.kafka:kafka-clients:6.2.1-ccs"), KAFKA_2),
        (boot("2.5.4") + &depends("org.apache.kafka:kafka-clients:${kafka.version}"), KAFKA_2),
        (boot("2.5.4") + &depends("org.apache.kafka:kafka-clients:${elsewhere}"), NEWER),
        (boot("3.2.5") + &old_library, NEWER),
        (old_library.clone(), KAFKA_2),
        (artifact("parent", "com.example:remote:1") + &old_library, NEWER),
        (boot("${v}") + "<properties><v>${v}${v}</v></properties>", NEWER),
        ("<a>".repeat(100_000), NEWER),
    ] {
        for file in [SPRING, PLAIN] {
            assert_eq!(session(&[("app/pom.xml", &pom(&body))], file), expected, "{body:.300}");
        }
    }
}

#[test]
fn a_parent_in_the_project_is_followed_and_a_mere_aggregator_is_not() {
    let parent = pom(&(boot("2.5.4") + "<artifactId>all</artifactId>"));
    for (name, expected) in [("all", KAFKA_2), ("other", NEWER)] {
        let child = pom(&artifact("parent", &format!("com.example:{name}:1")));
        assert_eq!(session(&[("pom.xml", &parent), ("app/pom.xml", &child)], SPRING), expected);
    }
}

#[test]
fn gradle_s_usual_idioms_give_the_versions() {
    let catalog = "\
[versions]\nboot = '2.5.4'\n\
[plugins]\nspring-boot = { id = 'org.springframework.boot', version.ref = 'boot' }\n\
[libraries]\nkafka-clients = { module = 'org.apache.kafka:kafka-clients', version = '2.8.2' }\n\
managed = { module = 'org.apache.kafka:kafka-clients' }\n";
    let managed =
        "plugins { id 'org.springframework.boot' version '3.2.5'\nid 'io.spring.dependency-management' }\n";
    for (script, expected) in [
        ("plugins { id 'org.springframework.boot' version '2.5.4' }", KAFKA_2),
        ("plugins { id(\"org.springframework.boot\") version \"2.5.4\" }", KAFKA_2),
        ("plugins { id(\"org.springframework.boot\") version bootVersion }", KAFKA_2),
        ("// id 'org.springframework.boot' version '2.5.4'", NEWER),
        (
            "ext { v = '2.5.4' }\nclasspath(\"org.springframework.boot:spring-boot-gradle-plugin:${v}\")",
            KAFKA_2,
        ),
        ("val k = \"2.8.2\"\nimplementation(\"org.apache.kafka:kafka-clients:$k\")", KAFKA_2),
        ("compile group: 'org.apache.kafka', name: 'kafka-clients', version: '2.8.2'", KAFKA_2),
        ("testImplementation 'org.apache.kafka:kafka-clients:2.8.2'", NEWER),
        (&format!("{managed}ext['kafka.version'] = '2.8.2'"), KAFKA_2),
        ("plugins { alias(libs.plugins.spring.boot) }", KAFKA_2),
        ("implementation(libs.kafka.clients)", KAFKA_2),
        ("implementation(\"org.apache.kafka:kafka-clients:${libs.versions.boot.get()}\")", KAFKA_2),
        (
            "alias(libs.plugins.spring.boot)\nimplementation(\"org.apache.kafka:kafka-clients:$elsewhere\")",
            NEWER,
        ),
        ("alias(libs.plugins.spring.boot)\nimplementation(libs.managed)", KAFKA_2),
        ("plugins { java }", NEWER),
    ] {
        let build = [
            ("app/build.gradle.kts", script),
            ("settings.gradle", "include 'app'"),
            ("gradle.properties", "bootVersion=2.5.4"),
            ("gradle/libs.versions.toml", catalog),
        ];
        assert_eq!(session(&build, SPRING), expected, "{script}");
    }
}

#[test]
fn a_flag_beats_the_build() {
    let project =
        Project::new(&[("app/pom.xml", &pom(&boot("2.5.4"))), (SPRING, "spring.kafka.consumer.group-id: g")]);
    assert_eq!(project.shown("kafka-consumer", "session.timeout.ms", "--assume spring-boot=3.2"), [NEWER]);
}
