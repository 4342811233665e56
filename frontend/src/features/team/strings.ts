import { defineStrings, type Translation } from "../../i18n";

const en = {
  team: {
    people: "People",
    peopleHint:
      "Everyone can annotate. Reviewers also settle disputes and check quality, and admins run the project.",
    nobody: "Nobody has joined yet.",
    roleOf: "Role of {{name}}",
    changeRole: "Change role",
    ownRoleSure:
      "Give up your role as admin? Your invitation links will stop working, and only another admin can give it back.",
    reset: "Reset password",
    resetLink: "Reset link for {{name}}",
    resetHint: "Send it to them. It works once, within three days.",
    remove: "Remove",
    removeSure: "Remove {{name}} from this project? Their work stays.",
    invitations: "Invitations",
    invitationsHint: "Each link lets one person join, within seven days.",
    inviteAs: "Invite as",
    invite: "Make a link",
    link: "Invitation link",
    until: "Unused; good until {{time}}",
    withdraw: "Withdraw",
  },
  queue: {
    title: "Queue",
    hint: "New shares apply to the texts that nobody has taken yet.",
    order: "Order",
    orders: {
      import: "As imported",
      random: "Random",
      confidence: "Least confident first",
    },
    lease_minutes: "Minutes that a text is held",
    double_percent: "Annotated by several people",
    overlap: "People on each of those",
    assigned_only: "Hand out assigned texts only",
    blind_percent: "Annotated without the prediction",
    hints: {
      order: "In which texts are handed out",
      lease_minutes: "A text returns to the queue after so long without a save",
      double_percent: "To measure agreement. Differences go to a reviewer",
      overlap: "From 2 to 5",
      assigned_only: "Annotators get only what an admin has assigned to them",
      blind_percent: "To measure how far the model sways people",
    },
  },
};

const zh: Translation<typeof en> = {
  team: {
    people: "成员",
    peopleHint: "所有成员都可以标注；审核员还可以裁定分歧、检查质量；管理员负责管理项目。",
    nobody: "还没有人加入。",
    roleOf: "{{name}} 的角色",
    changeRole: "更改角色",
    ownRoleSure: "放弃管理员角色？您生成的邀请链接将失效，且只有其他管理员才能为您恢复。",
    reset: "重设密码",
    resetLink: "{{name}} 的重设链接",
    resetHint: "请发给本人。三天内有效，只能使用一次。",
    remove: "移出",
    removeSure: "将 {{name}} 移出本项目？其标注会保留。",
    invitations: "邀请",
    invitationsHint: "每个链接可供一人加入，七天内有效。",
    inviteAs: "邀请担任",
    invite: "生成链接",
    link: "邀请链接",
    until: "尚未使用，有效期至 {{time}}",
    withdraw: "撤回",
  },
  queue: {
    title: "任务队列",
    hint: "新的比例只作用于还没有人领取过的文本。",
    order: "顺序",
    orders: {
      import: "按导入顺序",
      random: "随机",
      confidence: "模型最没把握的优先",
    },
    lease_minutes: "保留时长（分钟）",
    double_percent: "多人标注的比例",
    overlap: "每篇多人标注的人数",
    assigned_only: "只分发已指派的文本",
    blind_percent: "不显示预测的比例",
    hints: {
      order: "分发文本的顺序",
      lease_minutes: "超过这一时长没有保存，文本便回到队列",
      double_percent: "用于衡量一致性；分歧交由审核员裁定",
      overlap: "2 到 5 人",
      assigned_only: "标注员只会领到管理员指派给自己的文本",
      blind_percent: "用于衡量模型的预测对标注的影响",
    },
  },
};

export const { t, useLocale } = defineStrings("team", en, zh);
