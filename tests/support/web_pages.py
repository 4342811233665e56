"""Saved pages in the manner of Chinese sites. The sites and their texts are fictional."""

TITLE = "青禾渡口有了新船"
BODY = [
    "青禾渡口的新船昨天首航，村民过河不必再绕行十里山路。",
    "新船由县里出资建造，可坐四十人，每天往返八趟。",
    "船工甘师傅说：“涨水的日子也能开了。”",
]
HEADLINES = ["云浦米价回落，粮商称与丰收有关", "石桥镇敬老食堂开伙", "白石村冷库启用！苹果不愁卖"]
LINKS = "".join(f'<li><span>{n}021</span><a href="{n}">{s}</a>' for n, s in enumerate(HEADLINES))
MENU = '<a href="/">首页</a> | <a href="a">新闻</a> | <a href="b">乡村</a>'
COMMENT = "早就该换了，我小时候坐的那条船，一到雨天就漏水，大人都不敢让孩子上去。"

LAYOUTS = {
    "sina": f"""<title>{{title}}|渡口|新船_青禾新闻_青禾网</title><div class="top">{MENU}</div>
        <div class="main-content"><h1 class="main-title">{{title}}</h1>
        <div class="date-source"><span>2031年03月07日 09:30</span> <a href="s">青禾日报</a></div>
        <div class="page-tools">字号 大 中 小</div><div class="article" id="artibody">{{p}}
        <div class="appendQr">海量资讯、精准解读，尽在青禾APP</div>
        <p class="show_author">责任编辑：蓝某</p></div>
        <div class="blk-cmt"><h3>网友评论</h3><div class="txt">{COMMENT}</div></div></div>
        <div class="right"><h2>点击排行</h2><ul>{LINKS}</ul></div>
        <div class="ft">青禾网的内容只供参考，不构成任何建议。</div>""",
    "sohu": f"""<title>{{title}}_渡口</title><div id="top">{MENU}</div><div class="text">
        <div class="text-title"><h1>{{title}}</h1><i>2031-03-07 09:30</i></div>
        <article class="article">{{p_open}}<a href="/"><span>返回青禾，查看更多</span></a>
        <p>责任编辑：</p></article><div class="statement">声明：仅代表作者。</div></div>
        <div class="feed"><a href="c">{HEADLINES[0]}</a><p>{COMMENT}</p></div>""",
    "people": f"""<title>{{title}}--社会--青禾网</title><h1><a href="/">青禾网</a></h1>
        <div class="route"><a href="/">青禾网</a>&gt;&gt;<a href="s">社会</a></div>
        <div class="col"><h3 class="pre"></h3><h1>{{title}}</h1>
        <div class="channel">2031年03月07日09:30 | 来源：<a href="s">青禾日报</a></div>
        <div class="rm_txt_con">{{p}}<div class="edit">(责编：蓝某、甘某)</div>
        <p class="paper_num">分享让更多人看到</p></div></div><ul class="hot">{LINKS}</ul>
        <div class="copyright"><p>青 禾 网 版 权 所 有 ，未 经 书 面 授 权 禁 止 使 用</p></div>""",
    "government": f"""<title>青禾县人民政府</title><table><tr><td>{MENU}</td></tr>
        <tr><td>您现在的位置：首页 &gt; 政务要闻</td></tr><tr><td><table>
        <tr><td class="bt_title">{{title}}</td></tr>
        <tr><td>发布日期：2031-03-07 浏览次数：32</td></tr>
        <tr><td>【字体：大 中 小】</td></tr><tr><td id="zoom">{{br}}</td></tr>
        <tr><td>【打印本页】 【关闭窗口】</td></tr></table></td></tr>
        <tr><td>主办：青禾县人民政府办公室<br>青ICP备00000000号</td></tr></table>""",
    "wechat": """<title></title><meta property="og:title" content="{title}">
        <div class="rich_media"><h2 id="activity-name">{title}</h2>
        <div id="meta_content"><span>原创</span> <a href="javascript:;">青禾发布</a></div>
        <div class="rich_media_content" id="js_content" style="visibility: hidden; opacity: 0">
        {sections}</div><div class="tips">预览时标签不可点</div></div>
        <div class="qr"><p>微信扫一扫<br>关注该公众号</p></div>""",
    "application": """<title>青禾客户端-{title}</title><noscript>请启用JavaScript。</noscript>
        <div class="warn">您需要开启 JavaScript 才能浏览本页</div><div id="app">
        <div class="x1">{title}</div><div class="x2">{divs}</div>
        <div class="x3">打开看更多</div></div>""",
}


def web_page(layout, title=TITLE, paragraphs=BODY):
    def each(form):
        return "\n".join(map(form.format, paragraphs))

    return "<!DOCTYPE html><html>" + LAYOUTS[layout].format(
        title=title,
        p=each("<p>　　{}</p>"),
        p_open=each("<p>{}"),
        br=each("&nbsp;&nbsp;{}<br><br>"),
        sections=each("<section><section><span>{}</span></section></section>"),
        divs=each('<div class="x4"><span>{}</span></div>'),
    )
