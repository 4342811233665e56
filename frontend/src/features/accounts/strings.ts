import { defineStrings, type Translation } from "../../i18n";

const en = {
  session: {
    title: "Log in to Wenmai",
    tagline: "Build Chinese corpora with a model's help.",
    username: "User name",
    password: "Password",
    reveal: "Show or hide",
    logIn: "Log in",
    hint: "Forgotten it? Your project's admin can send you a reset link. The first admin's password is printed on the first start; to set a new one, run: wenmai changepassword admin",
  },
  account: {
    title: "Your account and work",
    passwordHint: "Changing it logs you out everywhere else.",
    passwordRule: "At least 8 characters",
    current: "Current password",
    new: "New password",
    change: "Set password",
    tokens: "API tokens",
    tokensHint: "A script that sends the header “Authorization: Bearer TOKEN” acts as you.",
    reference: "API reference",
    tokenName: "What it is for",
    token: "Your new token",
    revoke: "Revoke",
    joinTitle: "Join {{project}}",
    joinHint: "You are invited with the role: {{role}}.",
    join: "Make an account and join",
    joinAs: "Join as {{name}}",
    haveOne: "I have an account",
    resetTitle: "Choose a new password",
    resetHint: "For the user {{name}}",
  },
};

const zh: Translation<typeof en> = {
  session: {
    title: "登录文脉",
    tagline: "借助模型，构建中文语料库。",
    username: "用户名",
    password: "密码",
    reveal: "显示或隐藏",
    logIn: "登录",
    hint: "忘记密码？请向项目管理员索取重设链接。首位管理员的密码在首次启动时显示于终端；如需重设，请运行：wenmai changepassword admin",
  },
  account: {
    title: "我的账号与工作量",
    passwordHint: "修改后，其他设备上的登录将失效。",
    passwordRule: "至少 8 个字符",
    current: "当前密码",
    new: "新密码",
    change: "设置密码",
    tokens: "API 令牌",
    tokensHint: "脚本在请求头中加上“Authorization: Bearer 令牌”，即可以您的身份操作。",
    reference: "API 参考",
    tokenName: "用途",
    token: "新令牌",
    revoke: "撤销",
    joinTitle: "加入{{project}}",
    joinHint: "您受邀担任{{role}}。",
    join: "注册并加入",
    joinAs: "以 {{name}} 的身份加入",
    haveOne: "我已有账号",
    resetTitle: "设置新密码",
    resetHint: "用户：{{name}}",
  },
};

export const { t, useLocale } = defineStrings("accounts", en, zh);
