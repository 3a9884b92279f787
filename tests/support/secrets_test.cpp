#include "support/secrets.hpp"

#include "helpers/scratch.hpp"
#include "support/strings.hpp"

namespace ptodiag {
namespace {

TEST(Redactor, HidesASecretHoweverItIsSpelt) {
  for (const char* spelling : {R"(connect(token="@"))",
                               "environ({'HUB_TOKEN': '@', 'LANG': 'C'})",
                               R"({"api_key": "@"})",
                               R"("{\"clientSecret\": \"@\"}")",
                               "password: @",
                               "password = @",
                               "https://h.invalid/x?token=@&page=2",
                               "https://h.invalid/x?a=1&X-Amz-Signature=@",
                               "HUB_TOKEN = '@'",
                               "token: str = '@'",
                               R"(os.environ["OPENAI_API_KEY"] = "@")",
                               "[('GITEE_TOKEN', '@')]",
                               "['login', '--password', '@']",
                               "login --token @ --verbose",
                               "{'Authorization': 'Bearer @'}",
                               "Authorization: Basic @",
                               "X-Auth-Token: @",
                               "Cookie: @",
                               "MYSQL_PWD=@ DB_PASS=@ NAS_PASS=@ hub_token=@ OBS_SK=@ SECRET_KEY_BASE=@",
                               "//registry.invalid/:_authToken=@",
                               "<password>@</password>",
                               "machine h.invalid login me password @",
                               "secret=b'@'",
                               "redis://:@\x01h.invalid",
                               "curl -s -u me:@ h.invalid",
                               "密码：@"}) {
    const auto with = [&](std::string_view value) {
      return replace_all(replace_all(spelling, "@", value), "\x01", "@");
    };
    EXPECT_EQ(Redactor()(with("MADEup0123456")), with("<redacted>"));
    EXPECT_EQ(Redactor()(with("<redacted>")), with("<redacted>"));
  }
  EXPECT_EQ(Redactor()("DB_PASSWORD=abc --password='a b' https://u:p@w@host/"),
            "DB_PASSWORD=<redacted> --password='<redacted>' https://u:<redacted>@host/");
  EXPECT_EQ(Redactor()("401 for ghp_" + std::string(36, 'a') + "."), "401 for <redacted>.");
}

TEST(Redactor, LeavesEvidenceAlone) {
  for (const char* evidence : {"DUMP_PASS=OoOSchedule MY_PASS=L1CopyInReuseMerge DISABLE_PASS=all",
                               "Run pass <OoOSchedule> failed.",
                               "Apply pass: L1CopyInReuseMerge",
                               "[a.cpp:5][PASS]:[NBufferMerge.Config]:Key -3 is wrong.",
                               R"({"pass": "Pass_13_RemoveRedundantOp"})",
                               "num_token=5 MAX_TOKEN=4096 eos_token='</s>' the token is",
                               "unexpected token: identifier",
                               "key = pypto.view(k, [128, 64], [0, 0])",
                               "token = hidden_states_2048[i]",
                               "login(password=password)",
                               "password = os.environ['PASSWORD']",
                               "KeyError: 'password'",
                               "KeyError: 'a1b2c3d4e5f6'",
                               "tiling_key=10000000000000001234",
                               "key: TENSOR_add_Unroll1_PATH0_hiddenfunc0_5",
                               "cache_key=9f86d081884c7d65",
                               "key=0x7ffd3a2b1c40",
                               "PWD=/home/me TOKEN_FILE=/run/a1b2c3d4e5",
                               "['password', 'username']",
                               "signal: 11, signature: (Tensor, Tensor)",
                               "--password --verbose",
                               "export HUB_TOKEN=$HUB_TOKEN",
                               "ssh://git@h.invalid:22/x",
                               "pass_options={'vec_nbuffer_setting': 2}"}) {
    EXPECT_EQ(Redactor()(evidence), evidence);
  }
}

TEST(Redactor, HidesALearntValueAnywhere) {
  Redactor redact;
  redact.learn(Environment{{"HF_TOKEN", "hf_abcdefgh"},
                           {"TOKENIZERS_PARALLELISM", "falsehood"},
                           {"DUMP_PASS", "OoOSchedule"},
                           {"DB_PASSWORD", "tensor"},
                           {"SUDO_PASSWORD", "zhangsan"},
                           {"HOME", "/home/zhangsan"}});
  redact.learn("run --api-key sk-12345678 --max_tokens 123456789");
  EXPECT_EQ(redact("sent hf_abcdefgh, sk-12345678, tensor"), "sent <redacted>, <redacted>, <redacted>");
  const std::string evidence = "falsehood 123456789 OoOSchedule rawtensor /home/zhangsan/k.py";
  EXPECT_EQ(redact(evidence), evidence);
}

TEST(Redactor, HidesWhatIsLeftOfASecretThatWasCut) {
  Redactor redact;
  redact.learn(Environment{{"HF_TOKEN", "hf_0123456789abcdefghijk"}});
  EXPECT_EQ(redact(shorten("got hf_0123456789abcdefghijk", 14)), "got <redacted>...");
  EXPECT_EQ(redact(elide("got hf_0123456789abcdefghijk", 18)), "got <redacted>...<redacted>");
  EXPECT_EQ(redact("got hf_012345678\n[ERROR] 9abcdefghijk"), "got <redacted>\n[ERROR] <redacted>");
}

TEST(IsSecret, JudgesAVariableByItsNameAndItsValue) {
  const Environment secret{{"HF_TOKEN", "x"},           {"PGPASSWORD", "123456"},
                           {"DB_PASS", "OpenSesame"},   {"GITHUB_TOKEN_CI", "a81b72c63d54"},
                           {"WANDB_KEY", "plainwords"}, {"https_proxy", "http://me:pw@proxy.invalid:80"},
                           {"OPTS", "-v --token abc"},  {"INNOCENT", "glpat-" + std::string(20, 'x')}};
  for (const auto& [name, value] : secret) {
    EXPECT_TRUE(is_secret(name, value)) << name;
  }
  const Environment plain{{"PWD", "/home/me"},           {"OLDPWD", "/tmp"},
                          {"DUMP_PASS", "OoOSchedule"},  {"SSH_AUTH_SOCK", "/tmp/ssh-a1B2c3D4e5/agent.1"},
                          {"MAX_TOKEN", "128"},          {"TILING_KEY", "1000000001"},
                          {"USE_AUTH_TOKEN", "true"},    {"LD_LIBRARY_PATH", "/opt/a1b2c3d4e5:/lib"},
                          {"PASS_NAME", "SplitReshape"}, {"https_proxy", "http://proxy.invalid:80"}};
  for (const auto& [name, value] : plain) {
    EXPECT_FALSE(is_secret(name, value)) << name;
  }
}

}  // namespace
}  // namespace ptodiag
