//! Clients in Python: how a value reaches one, what Python's types change, and edits.

use std::fs;

use crate::support::Project;

const CONSUMER: &str = "KafkaConsumer('orders', bootstrap_servers='kafka:9092', group_id='billing'";
const PINNED: (&str, &str) = ("requirements.txt", "kafka-python==2.0.2\n");

#[test]
fn a_value_is_followed_to_the_constructor() {
    let settings = "import os\nfrom pydantic import Field\nfrom pydantic_settings import BaseSettings\n\
        class KafkaSettings(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix='SHOP_')\n    \
        records: int = 1\n    other: int = Field(default=7, gt=0)\n\
        @lru_cache\ndef get_settings():\n    return KafkaSettings()\nLIMITS = {'records': 7, 'unused': None}\n";
    let cases = [
        ("from shop.settings import LIMITS", "max_poll_records=LIMITS['records']", "7 written"),
        ("from . import settings", "max_poll_records=settings.get_settings().records", "7 assumed"),
        ("from .settings import *", "max_poll_records=get_settings().other", "7 assumed"),
        ("import os", "max_poll_records=int(os.environ['SHOP_RECORDS'])", "7 assumed"),
        ("import os", "max_poll_records=int(os.getenv('NONE') or 7)", "7 assumed"),
        ("import os", "max_poll_records=int(os.environ['NONE'])", "null unknown"),
        ("from decouple import config", "max_poll_records=config('SHOP_RECORDS', cast=int)", "7 assumed"),
        ("from django.conf import settings", "max_poll_records=settings.RECORDS", "null unknown"),
        (
            "ALL = {'max_poll_records': 7, 'x': None}",
            "**{k: v for k, v in ALL.items() if v is not None}",
            "7 written",
        ),
        (
            "ALL = {'max.poll.records': 7}",
            "**{k.replace('.', '_'): v for k, v in ALL.items()}",
            "null unknown",
        ),
        (
            "ALL = {'max_poll_records': 1}\nif input():\n    ALL['max_poll_records'] = 2",
            "**ALL",
            "null unknown",
        ),
        ("import sys", "*sys.argv", "500 default"),
    ];
    let project = Project::new(&[
        PINNED,
        (".env", "SHOP_RECORDS=7\n"),
        ("shop/__init__.py", ""),
        ("shop/settings.py", settings),
    ]);
    for (index, (before, argument, _)) in cases.iter().enumerate() {
        let call = CONSUMER.replace("'orders',", &format!("'orders', {argument},"));
        project.write(
            format!("shop/c{index:02}.py"),
            format!("from kafka import KafkaConsumer\n{before}\n{call})\n"),
        );
    }
    assert_eq!(project.shown("kafka-consumer", "max_poll_records", ""), cases.map(|it| it.2));
    assert_eq!(project.findings_of("invalid-value", ""), [""; 0]);
}

#[test]
fn a_subclass_is_the_client_that_it_extends() {
    let code = "import kafka\nclass Plain(kafka.KafkaProducer):\n    pass\n\
        class Tuned(kafka.KafkaProducer):\n    def __init__(self, name, **more):\n        \
        super().__init__(linger=5, **more)\nPlain(batch=1)\nTuned('a', retries=3)\n";
    let found = Project::new(&[PINNED, ("app.py", code)]).findings_of("unknown-key", "");
    assert_eq!(found, ["error unknown-key app.py:6", "error unknown-key app.py:7"]);
}

#[test]
fn what_never_reaches_the_library_is_not_refused() {
    let wrapper = "class KafkaProducer:\n    def __init__(self, brokers):\n        pass\n";
    let consumer = format!(
        "from kafka import KafkaConsumer\nc = {CONSUMER}, consumer_timeout_ms=float('inf'), check_crcs=0)\n\
         c.subscribe(pattern='a.*', listener=None)\nc.subscribe(topics=['a', 'b'])\n\
         with pytest.raises(Exception):\n    KafkaConsumer(wrong=1)\n"
    );
    let fork = format!("from kafka import KafkaConsumer\n{CONSUMER}, group_instance_id=input())\n");
    let project = Project::new(&[
        ("own/requirements.txt", ""),
        ("own/kafka/producer.py", wrapper),
        ("own/app.py", "from kafka.producer import KafkaProducer\nKafkaProducer(brokers='kafka:9092')\n"),
        ("plain/requirements.txt", PINNED.1),
        ("plain/app.py", &consumer),
        ("fork/requirements.txt", "kafka-python-ng==2.2.3\n"),
        ("fork/app.py", &fork),
    ]);
    assert_eq!(project.findings("").iter().find(|it| !it.starts_with("note")), None);
    assert_eq!(project.shown("kafka-consumer", "request_timeout_ms", ""), ["305000 default"; 2]);
}

#[test]
fn a_value_that_code_replaces_is_not_judged() {
    let code = "import kafka\nfrom base import AppSettings\n\
        SHARED = {'topic': 'a', 'junk': 1, 'linger_ms': 5}\n\
        @dataclass\nclass Plain:\n    size: str = '5'\n    def __post_init__(self):\n        self.size = int(self.size)\n\
        class Checked(AppSettings):\n    codec: str = 'GZIP'\n    password: str = None\n    \
        @field_validator('codec')\n    def lower(cls, it):\n        return it.lower()\n\
        def connect(names):\n    del SHARED['topic']\n    if names:\n        SHARED.pop('junk')\n    size = 1\n    \
        for name in ['a']:\n        if name == 'a':\n            continue\n        size = 'many'\n    \
        kafka.KafkaProducer(**SHARED, batch_size=Plain().size, max_request_size=size, compression_type=Checked().codec,\n        \
        security_protocol='SASL_SSL', sasl_mechanism='PLAIN', sasl_plain_username='a', sasl_plain_password=Checked().password)\n";
    let project = Project::new(&[PINNED, ("app.py", code)]);
    assert_eq!(project.findings("").iter().find(|it| !it.starts_with("note")), None);
    assert_eq!(project.shown("kafka-producer", "batch_size", ""), ["5 written"]);
}

#[test]
fn text_is_not_converted() {
    let code = format!(
        "import os\nfrom kafka import KafkaConsumer\n{CONSUMER},\n  enable_auto_commit='false',\n  \
         fetch_min_bytes='1',\n  session_timeout_ms=os.getenv('SESSION'))\n"
    );
    let project = Project::new(&[PINNED, ("app.py", &code)]);
    let found = project.findings("--env SESSION=30000");
    for expected in
        ["warning invalid-value app.py:4", "warning invalid-value app.py:5", "error library-refuses app.py:6"]
    {
        assert!(found.iter().any(|it| it == expected), "{expected}: {found:?}");
    }
    assert_eq!(project.shown("kafka-consumer", "enable_auto_commit", ""), ["true written"]);
}

#[test]
fn an_edit_is_valid_python() {
    let pulsar = "import pulsar\nclient = pulsar.Client('pulsar://pulsar:6650')\n";
    for (requirement, before, after) in [
        (
            "aiokafka==0.12.0",
            "import aiokafka\naiokafka.AIOKafkaProducer(acks=1, batch_size=5, enable_idempotence=True)\n"
                .to_owned(),
            "AIOKafkaProducer(acks=\"all\", max_batch_size=5, enable_idempotence=True)",
        ),
        (
            "kafka-python>=2.0,<2.1",
            "try:\n    import kafka\n    FOUND = True\nexcept ImportError:\n    kafka = None\nALL = {'lingers_ms': 5}\n\
             kafka.KafkaProducer(**{k: v for k, v in ALL.items() if v})\n".to_owned(),
            "'linger_ms': 5}\nkafka.KafkaProducer(**{k: v for k, v in ALL.items() if v})",
        ),
        (
            "pulsar-client==3.5.0",
            format!(
                "{pulsar}client.subscribe('orders', 'billing', consumer_type='Shared', is_read_compacted='False')\n"
            ),
            "consumer_type=pulsar.ConsumerType.Shared, is_read_compacted=False)",
        ),
    ] {
        let project = Project::new(&[("requirements.txt", requirement), ("app.py", &before)]);
        project.run("check --fix --unsafe-fixes");
        let fixed = fs::read_to_string(project.path().join("app.py")).unwrap();
        assert!(fixed.contains(after), "{fixed}");
    }
}

#[test]
fn taking_out_an_absent_key_does_not_set_it() {
    let code = format!(
        "from kafka import KafkaConsumer\nmore = {{}}\nif input():\n    more.pop('junk', None)\n{CONSUMER}, **more)\n"
    );
    let project = Project::new(&[PINNED, ("app.py", &code)]);
    assert_eq!(project.findings_of("unknown-key", ""), [""; 0]);
    assert_eq!(project.shown("kafka-consumer", "max_poll_records", ""), ["500 default"]);
}

#[test]
fn a_fix_that_would_break_the_code_is_refused() {
    let code = "from confluent_kafka import Consumer\nConsumer(group_id='g', bootstrap_servers='k:9092')\n";
    let project = Project::new(&[("app.py", code)]);
    let said = project.run("check --fix --unsafe-fixes").stderr;
    assert!(said.contains("its fix would leave code that does not parse"), "{said}");
    assert_eq!(std::fs::read_to_string(project.path().join("app.py")).unwrap(), code);
}
