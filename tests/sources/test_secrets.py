import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paramemd.sources.markdown import cut
from paramemd.sources.secrets import MASK, mask

# Put together here, so that no scanner takes this file for a leak.
RANDOM = "Zq7Lm2Xv9Kd4Rt6Bw1Ny8Hc3Jf5Gp0Sa7Ue2"
HEX = "9f2c4e6a8b0d1f3e5a7c9b2d4f6e8a0c1b3d5f7e"
UUID = "0b1c7e52-93aa-4f0e-8d55-6a2f4c9e1d37"
SEED = "ribbon pulse oyster cactus mimic lunar velvet tribe anchor wisdom fossil kite"
BEGIN, END = (f"-----{word} OPENSSH PRIVATE KEY-----" for word in ("BEGIN", "END"))

PREFIXES = ["ghp_", "github_pat_", "glpat-", "sk-", "sk-ant-api03-", "sk_live_", "xoxb-", "AIza", "hf_", "npm_", "xai-"]
SECRETS = [
    *(("Pasted {} by mistake.", prefix + RANDOM) for prefix in PREFIXES),
    ("AWS user has {}", "AKIA" + "Q7LM2XV9KD4RT6BW"),
    ("Cookie held {}.", f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
    ("https://api.telegram.org/{}/getMe", f"bot7712345678:AA{RANDOM}"),
    ("机器人用{}登录", f"7712345678:AA{RANDOM}"),
    ("https://hooks.slack.com/services/{}", f"T01/B02/{RANDOM}"),
    ("https://discord.com/api/webhooks/{}", f"1234567890/{RANDOM}"),
    ("postgres://shop:{}@db.example.org:5432/shop", "p@ss:w0rd"),
    ("redis://:{}@localhost", "swordfish"),
    ("https://example.org/feed?user=7&access_token={}&page=2", "abcdefgh"),
    ("[feed](https://example.org/feed?key={})", RANDOM),
    ('curl -H "Authorization: Bearer {}" example.org', RANDOM),
    ("Authorization: Basic {}", "b29uYTpodW50ZXIy"),
    ("curl -u oona:{} example.org", "swordfish"),
    ("mysql -u root -p{} shop", "swordfish"),
    ("deploy --password {} --force", "sw0rdfish"),
    ("token: {}", HEX),
    ("- **API key:** {}", UUID),
    ("- **API key**: `{}` (shop)", RANDOM),
    ("- **Password:** **{}**", "swordfish"),
    ("export SHOP_API_KEY={}", "abcdefghijk"),
    ('DB_PASS="{}"', "two words"),
    ("PGPASSWORD={} psql", "swordfish"),
    ("AWS_SECRET_ACCESS_KEY = {}", f"wJal/{RANDOM}+x"),
    ('{{"botToken": "{}", "port": 80}}', "abcdefghijk"),
    ("| Router password | {} |", "swordfish"),
    ("| Site | Password | Notes |\n|---|---|---|\n| Shop | {} | shared |\n", "swordfish"),
    ("Password:\n```\n{}\n```", "hunter2-Blue!"),
    ("The password is {}", "hunter2-Blue!"),
    ("the wifi password is {}.", "swordfish"),
    ("The password for the guest wifi is {} until May.", "Tulip88"),
    ("Changed the router password to {} today", "Tulip88"),
    ("my passphrase is {}", "purple walrus dances nightly"),
    ("Logged in with password {} at last", "Tulip88"),
    ("Das WLAN-Passwort lautet {}.", "Sonnenblume"),
    ("La contraseña del wifi es {}", "girasol77"),
    ("Le mot de passe est «{}»", "tournesol"),
    ("Пароль от почты: {}", "romashka7"),
    ("路由器密码是{}，别外传", "lianhua88"),
    ("パスワードは{}です", "sakura2024"),
    ("The database password is\n  {}", "Hh2-ttY83p"),
    ("The database password\nis {}", "swordfish"),
    ("Login: admin / {}", "Ww3!rrE55d"),
    ("The router admin login is admin / {}.", "Ww3!rrE55d"),
    ("Grafana creds: oona@example.org / {}", "Tulip88"),
    ("{} is the password for the router.", "Tulip88"),
    ("Use {} as the password on staging.", "Tulip88"),
    ("The password, which Oona chose, is {}.", "Tulip88"),
    ("Changed the password from {0} to {0}.", "Tulip88"),
    ("Passwords: {0}, {0}", "Tulip88"),
    ("{}是路由器的密码。", "Tulip88"),
    ("{} is the API key for the shop.", RANDOM),
    ("Rotated the token, the new one is {}", RANDOM),
    ("{} is Oona's PIN.", "4821"),
    ("PW Grafana: {}", "Tulip88"),
    ("Her password will be {}", "swordfish"),
    ("The password\u00a0is\t{}", "swordfish"),
    ("Films: oona@example.org / {}", "Tulip88"),
    ("user: oona pass: {}", "Tulip88"),
    ("docker login -u oona -p {} example.org", "swordfish"),
    ("api_key: >\n  {}", RANDOM),
    ("Backup codes: {0}, {0} and {0}", "8841-2290"),
    ("The code for the front door is {}.", "90417"),
    ("Her PIN is {}.", "4821"),
    ("Door code {} for the studio", "90417"),
    ("Visa {}, expires in May", "4111 1111 1111 1111"),
    ("card number {}", "378282246310005"),
    ("Seed phrase: {}", SEED),
    ("The wallet's recovery phrase is {}.", SEED),
    ('{{"private_key": "{}"}}', f"{BEGIN}\\n{RANDOM}\\n{END}"),
]
HARMLESS = [
    f"Merged as {HEX}, request {UUID}.",
    "The password policy changed.",
    "SHOP_API_KEY lives in the vault, not in .env",
    "The password is stored in 1Password.",
    "The password was wrong, and the token is expired.",
    "Password: see the vault",
    "The password policy of Office365 changed.",
    "Changed the password. Office365 works again.",
    f"Stopped logging the password in {HEX[:8]}, for request {UUID}",
    "The code for the parser is 4000 lines.",
    "Password reset emails go through Postbird.",
    "Added a password to Bitwarden.",
    "API key: `SHOP_API_KEY`",
    "token: ${GITHUB_TOKEN}",
    "Token: ~/.config/shop/token.json",
    "password = os.environ['DB_PASSWORD']",
    "max_tokens: 4096, and the token budget is 20000",
    "Token usage: 45k",
    "Key: claude-sonnet-4-5-20250929",
    "Key decision: use qwen2.5:7b",
    f"cache key: {HEX}",
    "The secret is patience.",
    "The key is to start early.",
    "Pin numpy to 2.1.3, and pin 13 drives the LED.",
    "The spin is 1200 rpm.",
    "Uses bearer authentication and sk-learn-style-estimators.",
    "ssh://git@example.org:2222/shop.git and http://localhost:8080/@oona",
    "https://example.org/search?q=token&page=2",
    "Order 4111111111111111 shipped at 1789372800000.",
    "The seed phrase is kept in the safe with the other papers that she has from the bank.",
    "| Password | Notes |\n|---|---|\n| in the vault | shared |\n",
    "Login works on staging / production, and the account is on plan v2.3.1.",
    "The login page is at https://shop.example.org/auth/v2login",
    "密码已经修改",
    "-----BEGIN PUBLIC KEY-----",
]


@pytest.mark.parametrize(("around", "secret"), SECRETS)
def test_a_secret_is_masked_and_the_words_around_it_stay(around, secret):
    assert mask(around.format(secret)) == around.format(MASK)


@pytest.mark.parametrize("text", HARMLESS)
def test_other_text_is_left_alone(text):
    assert mask(text) == text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("last_lines", [["Zq7L==", END], []])
def test_a_private_key_is_masked_line_by_line_even_if_cut_short(newline, last_lines):
    block = [BEGIN, RANDOM, RANDOM, *last_lines]
    masked = mask(newline.join(["Deploy key:", *block, "", "It is on the laptop."]))
    assert masked.split(newline) == ["Deploy key:", *[MASK] * len(block), "", "It is on the laptop."]


@pytest.mark.parametrize(
    ("above", "line", "masked"),
    [
        ("## Wifi password", "Tr0ub4dor-Xy9", MASK),
        ("## Wifi password", "swordfish", MASK),
        ("## Passwords", "The NAS uses Kp7#wwQ91z.", f"The NAS uses {MASK}."),
        ("## Passwords\n### Office", "Grafana: Tr0ub4dor-Xy9", f"Grafana: {MASK}"),
        ("API keys for the shop:", f"Postbird {HEX}", f"Postbird {MASK}"),
        ("## Door code", "90417", MASK),
        ("## Passwords", "Kept in 1Password since 2026-03-02, see ~/vault2/notes.md", None),
        ("## Tokens", "claude-sonnet-4-5 used 45k", None),
        ("## Password reset flow", "Fixed in build 9f2c4e6a", None),
    ],
)
def test_a_heading_can_be_a_secrets_label(above, line, masked):
    passages = cut(f"{above}\n- {line}\n", "memory/2026-03-02.md", datetime.date(2026, 3, 2))
    assert passages[-1].text == (masked or line)


@pytest.mark.parametrize("label", ["Password&nbsp;is", "pass**word**:", "Pass\u00adword:", "Contrasen\u0303a:"])
def test_a_label_counts_as_it_looks_on_the_page(label):
    (passage,) = cut(f"- {label} swordfish\n", "memory/2026-03-02.md", datetime.date(2026, 3, 2))
    assert passage.text.endswith(MASK)


PIECES = [around.format(secret) for around, secret in SECRETS] + HARMLESS + [*'\n :=|`"*', MASK, "password", BEGIN]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join))
def test_masking_keeps_the_lines_and_is_done_in_one_go(text):
    masked = mask(text)
    assert masked.count("\n") == text.count("\n")
    assert mask(masked) == masked
